/// \file
/// The work-group shapes that `tuned` tries, and how a range is covered with work-groups of one shape.
#pragma once

#include <cleat/program/detail/launch/split.hpp>

#include <algorithm>
#include <bit>
#include <functional>
#include <list>
#include <utility>
#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

/// The shape of an untuned launch, which has the range's own work-group or else the driver's choice.
inline constexpr Size3 no_shape{};

/// The shapes to try for one, two and three dimensions, with the likeliest winner first. They come from full searches
/// of simple kernels on an H200 and on PoCL.
inline constexpr Size3 gpu_shapes[3][5] = {{{256, 1, 1}, {512, 1, 1}, {128, 1, 1}},
                                           {{32, 8, 1}, {8, 32, 1}, {128, 2, 1}, {16, 16, 1}},
                                           {{64, 4, 1}, {32, 4, 2}, {8, 8, 4}, {8, 32, 1}, {8, 1, 32}}};
inline constexpr Size3 cpu_shapes[3][5] = {{{512, 1, 1}, {2048, 1, 1}},
                                           {{128, 2, 1}, {4, 256, 1}, {512, 4, 1}, {16, 16, 1}},
                                           {{128, 2, 1}, {32, 2, 4}, {8, 16, 8}}};

/// The shapes that suit a kernel, a device and a range size. Each side of a shape is a power of two.
struct ShapeSpace {
    GroupPolicy policy; ///< `max_extent` is no larger than the range needs.
    std::size_t dimensions = 1;

    [[nodiscard]] CLEAT_SETUP std::list<Size3> likeliest() const {
        std::list<Size3> shapes;
        for (const Size3& wanted : (policy.is_cpu ? cpu_shapes : gpu_shapes)[dimensions - 1])
            if (wanted != no_shape && std::count(shapes.begin(), shapes.end(), nearest(wanted)) == 0)
                shapes.push_back(nearest(wanted));
        return shapes;
    }

    /// Returns the allowed shapes that result from doubling one axis of `shape`, halving one axis, or doing both.
    [[nodiscard]] CLEAT_SETUP std::list<Size3> neighbours(const Size3& shape) const {
        constexpr std::size_t neither = 3, least_volume = 32;
        constexpr std::size_t moves[][2] = {{1, 0},       {0, 1},       {1, neither}, {neither, 1},
                                            {0, neither}, {neither, 0}, {2, neither}, {neither, 2},
                                            {2, 0},       {0, 2},       {2, 1},       {1, 2}};
        std::list<Size3> shapes;
        for (const auto& [doubled, halved] : moves) {
            Size3 next = shape;
            if (doubled != neither)
                next[doubled] *= 2;
            if (halved != neither)
                next[halved] /= 2;
            if (volume(next) >= least_volume && holds(next))
                shapes.push_back(next);
        }
        return shapes;
    }

    [[nodiscard]] bool holds(const Size3& shape) const {
        return volume(shape) != 0 && volume(shape) <= policy.max_size &&
               std::equal(shape.begin(), shape.end(), policy.max_extent.begin(), std::less_equal{});
    }

private:
    /// Returns the allowed shape that is nearest to `shape`. If one axis is too long, the other axes grow instead.
    [[nodiscard]] CLEAT_SETUP Size3 nearest(Size3 shape) const {
        const std::size_t items = (std::min)(volume(shape), policy.max_size);
        for (std::size_t axis = 0; axis < 3; ++axis)
            shape[axis] = std::bit_floor((std::min)(shape[axis], policy.max_extent[axis]));
        while (volume(shape) > (std::max)(items, std::size_t{1}))
            *std::max_element(shape.begin(), shape.end()) /= 2;
        for (std::size_t axis = 0; axis < 3; ++axis)
            while (2 * volume(shape) <= items && 2 * shape[axis] <= policy.max_extent[axis])
                shape[axis] *= 2;
        return shape;
    }
};

/// The launches that together run a range. Each axis may be split into whole work-groups and a remainder.
struct Cover {
    std::array<Grid, 8> grids;
    std::size_t count = 0; ///< 0 if the shape does not suit the size.

    Cover() = default;
    explicit Cover(const Grid& grid) : count{1} { grids[0] = grid; }
    explicit Cover(const Split& split) {
        for (; count < split.count; ++count)
            grids[count] = split.grids[count];
    }
};

inline bool divides(const Size3& shape, const Size3& size) {
    return size[0] % shape[0] == 0 && size[1] % shape[1] == 0 && size[2] % shape[2] == 0;
}

inline Cover cover_by_rounding(Grid grid) {
    for (std::size_t axis = 0; axis < 3; ++axis)
        grid.size[axis] = (grid.size[axis] + grid.group[axis] - 1) / grid.group[axis] * grid.group[axis];
    return Cover{grid};
}

/// Covers a range with whole work-groups, and with separate launches for the remainders. A CPU driver compiles a kernel
/// again for each work-group size, so on a CPU a remainder uses a side of 1 instead of its own length. Some drivers
/// cut an offset to 31 bits, so a long axis has its remainder first.
inline Cover cover_by_splitting(const Grid& whole, bool is_cpu) {
    Cover cover;
    for (std::size_t remainders = 0; remainders < 8; ++remainders) {
        Grid grid = whole;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t rest = whole.size[axis] % whole.group[axis];
            const std::size_t bulk = whole.size[axis] - rest;
            const bool is_rest_first = whole.offset[axis] + bulk > INT32_MAX;
            if ((remainders >> axis & 1) != 0) {
                grid.size[axis] = rest;
                grid.offset[axis] += is_rest_first ? 0 : bulk;
                grid.group[axis] = is_cpu && bulk != 0 ? 1 : rest;
            } else {
                grid.size[axis] = bulk;
                grid.offset[axis] += is_rest_first ? rest : 0;
            }
        }
        if (volume(grid.size) != 0)
            cover.grids[cover.count++] = grid;
    }
    return cover;
}

/// Shrinks each axis of the work-group until the work-group divides the range. Returns an empty cover if less than half
/// of the work-group would remain.
inline Cover cover_by_shrinking(Grid grid) {
    std::size_t wanted = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        std::size_t& side = grid.group[axis] = (std::min)(grid.group[axis], grid.size[axis]);
        const std::size_t least = (side + 1) / 2;
        wanted *= side;
        while (side >= least && grid.size[axis] % side != 0)
            --side;
        if (side < least)
            return {};
    }
    return 2 * volume(grid.group) >= wanted ? Cover{grid} : Cover{};
}

} // namespace cleat::inline CLEAT_ABI::detail
