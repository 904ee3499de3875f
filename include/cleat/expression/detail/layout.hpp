/// \file
/// How the positions of an expression map to those of its operands, and to memory.
#pragma once

#include <cleat/expression/shape.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A linear function of a position: `offset`, plus each axis's coordinate times its stride.
struct Layout {
    std::ptrdiff_t offset = 0;
    std::array<std::ptrdiff_t, Shape::max_rank> strides{};

    bool operator==(const Layout&) const = default;
};

/// One coordinate of an operand: `first`, plus `step` times a coordinate of the expression that uses the operand.
struct Coordinate {
    std::size_t axis = 0;
    std::ptrdiff_t first = 0, step = 0;

    bool operator==(const Coordinate&) const = default;
};

/// The coordinate on each of an operand's axes. A view can slice, permute and broadcast.
using View = std::array<Coordinate, Shape::max_rank>;

constexpr std::ptrdiff_t signed_size(std::size_t size) { return static_cast<std::ptrdiff_t>(size); }

/// Returns the layout that counts the positions of the axes from `first` up to `end`, in row-major order.
inline Layout row_major(const Shape& shape, std::size_t first = 0, std::size_t end = Shape::max_rank) {
    Layout layout;
    std::ptrdiff_t stride = 1;
    for (std::size_t axis = (std::min)(end, shape.size()); axis-- > first;) {
        layout.strides[axis] = stride;
        stride *= signed_size((std::max)(shape[axis], std::size_t{1}));
    }
    return layout;
}

/// Returns whether the layout counts up by 1 from each position to the next.
inline bool is_row_major(const Layout& layout, const Shape& shape) {
    std::ptrdiff_t stride = 1;
    for (std::size_t axis = shape.size(); axis-- != 0; stride *= signed_size((std::max)(shape[axis], std::size_t{1})))
        if (shape[axis] != 1 && layout.strides[axis] != stride)
            return false;
    return true;
}

/// Returns an operand's layout as a function of the positions of the expression that views the operand.
inline Layout through(const View& view, const Layout& layout) {
    Layout seen{layout.offset};
    for (std::size_t axis = 0; axis < Shape::max_rank; ++axis) {
        if (layout.strides[axis] == 0)
            continue;
        seen.offset += layout.strides[axis] * view[axis].first;
        seen.strides[view[axis].axis] += layout.strides[axis] * view[axis].step;
    }
    return seen;
}

/// Returns the view `inner` as a function of the positions on which `outer` depends.
inline View through(const View& outer, const View& inner) {
    View seen;
    for (std::size_t axis = 0; axis < Shape::max_rank; ++axis) {
        const Coordinate& source = outer[inner[axis].axis];
        const std::ptrdiff_t step = inner[axis].step * source.step;
        seen[axis] = {step != 0 ? source.axis : 0, inner[axis].first + inner[axis].step * source.first, step};
    }
    return seen;
}

/// Returns the view that aligns an operand's last axes with the last of `rank` axes, and repeats each axis of extent 1.
inline View broadcast_view(const Shape& operand, std::size_t rank) {
    View view;
    for (std::size_t axis = 0; axis < operand.size(); ++axis)
        if (operand[axis] != 1)
            view[axis] = {axis + rank - operand.size(), 0, 1};
    return view;
}

inline View identity_view(const Shape& shape) { return broadcast_view(shape, shape.size()); }

/// Returns the shape to which both shapes broadcast, if there is one.
inline std::optional<Shape> broadcast(const Shape& a, const Shape& b) {
    if (a == b || b.size() == 0)
        return a;
    Shape both;
    for (std::size_t left = (std::max)(a.size(), b.size()); left != 0; --left) {
        const std::size_t of_a = left <= a.size() ? a[a.size() - left] : 1,
                          of_b = left <= b.size() ? b[b.size() - left] : 1;
        if (of_a != of_b && of_a != 1 && of_b != 1)
            return std::nullopt;
        both.push_back(of_a == 1 ? of_b : of_a);
    }
    return both;
}

/// A number of evenly spaced positions.
struct Axis {
    std::size_t extent = 1;
    std::ptrdiff_t stride = 0;

    bool operator==(const Axis&) const = default;
};

/// Returns the fewest axes that give the same values in the same order. None of them has the extent 1.
inline std::vector<Axis> merged_axes(const Layout& layout, const Shape& shape) {
    std::vector<Axis> axes;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        const Axis next{shape[axis], layout.strides[axis]};
        if (next.extent == 1)
            continue;
        if (!axes.empty() && axes.back().stride == next.stride * signed_size(next.extent))
            axes.back() = {axes.back().extent * next.extent, next.stride};
        else
            axes.push_back(next);
    }
    return axes;
}

/// Returns the layout that gives the same values in the same order for the shape `to`, if there is one.
inline std::optional<Layout> reshaped_layout(const Layout& layout, const Shape& from, const Shape& to) {
    Layout result = row_major(to);
    result.offset = layout.offset;
    if (to.count() == 0 || is_row_major(layout, from))
        return result;
    std::vector<Axis> axes = merged_axes(layout, from);
    for (std::size_t axis = to.size(); axis-- != 0;) {
        if (to[axis] == 1)
            continue;
        Axis& last = axes.back();
        if (last.extent % to[axis] != 0)
            return std::nullopt;
        result.strides[axis] = last.stride;
        last = {last.extent / to[axis], last.stride * signed_size(to[axis])};
        if (last.extent == 1)
            axes.pop_back();
    }
    return result;
}

/// Returns the axis along which the layout changes least, leaving out the axes along which it does not change.
inline std::optional<std::size_t> fastest_axis(const Layout& layout, const Shape& shape) {
    std::optional<std::size_t> fastest;
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        if (shape[axis] > 1 && layout.strides[axis] != 0 &&
            (!fastest || std::abs(layout.strides[axis]) < std::abs(layout.strides[*fastest])))
            fastest = axis;
    return fastest;
}

} // namespace cleat::inline CLEAT_ABI::detail
