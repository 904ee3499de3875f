#pragma once

#include <cleat/algorithm/detail/checks.hpp>
#include <cleat/expression/detail/computed_nodes.hpp>
#include <cleat/expression/detail/tree.hpp>
#include <cleat/expression/detail/window_nodes.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the shape with the extent of one axis replaced, or with that axis left out.
inline Shape with_extent(const Shape& shape, std::size_t axis, std::optional<std::size_t> extent) {
    Shape changed;
    for (std::size_t k = 0; k < shape.size(); ++k)
        if (k != axis || extent)
            changed.push_back(k == axis ? *extent : shape[k]);
    return changed;
}

CLEAT_INLINE NodePtr sliced(const NodePtr& node, const AxisSlice& part) {
    const std::size_t axis = part.axis, extent = node->shape[axis];
    if (part.step == 0)
        fail(CL_INVALID_VALUE, {"slice: the step cannot be 0"});
    const std::size_t first = part.first.value_or(part.step < 0 ? last_index(extent) : 0);
    const std::size_t distance =
        part.step < 0 ? 0 - static_cast<std::size_t>(part.step) : static_cast<std::size_t>(part.step);
    const std::size_t available = first >= extent ? 0 : (part.step < 0 ? first : extent - 1 - first) / distance + 1;
    const std::size_t count = part.count.value_or(available);
    if (count > available || first > extent || (part.step < 0 && part.first && first == extent))
        fail(CL_INVALID_VALUE, {"slice: ", count, " positions from ", first, " in steps of ", part.step,
                                " do not fit in axis ", axis, " of the shape ", node->shape.to_string()});
    View view = identity_view(node->shape);
    // The step between fewer than two positions is never taken, and may be too large to multiply.
    view[axis] = {axis, signed_size(first), count > 1 ? part.step : 1};
    return ViewNode::of(node, view, with_extent(node->shape, axis, count));
}

CLEAT_INLINE NodePtr indexed(const NodePtr& node, std::size_t axis, std::size_t position) {
    if (position >= node->shape[axis])
        fail(CL_INVALID_VALUE, {"at: position ", position, " is out of range for axis ", axis, " of the shape ",
                                node->shape.to_string()});
    View view;
    for (std::size_t k = 0; k < node->shape.size(); ++k)
        view[k] = k == axis ? Coordinate{0, signed_size(position), 0} : Coordinate{k < axis ? k : k - 1, 0, 1};
    return ViewNode::of(node, view, with_extent(node->shape, axis, std::nullopt));
}

CLEAT_INLINE NodePtr permuted(const NodePtr& node, std::span<const Size> axes) {
    View view;
    Shape shape;
    for (const std::size_t axis : axes) {
        if (axes.size() != node->shape.size() || axis >= axes.size() || view[axis].step != 0)
            break;
        view[axis] = {shape.size(), 0, 1};
        shape.push_back(node->shape[axis]);
    }
    if (shape.size() != node->shape.size() || shape.size() != axes.size())
        fail(CL_INVALID_VALUE, {"permuted: the list must name each of the ", node->shape.size(), " axes of the shape ",
                                node->shape.to_string(), " once"});
    return ViewNode::of(node, view, shape);
}

CLEAT_INLINE NodePtr transposed(const NodePtr& node) {
    std::array<Size, Shape::max_rank> axes;
    for (std::size_t axis = 0; axis < node->shape.size(); ++axis)
        axes[axis] = node->shape.size() - 1 - axis;
    return permuted(node, {axes.data(), node->shape.size()});
}

CLEAT_INLINE NodePtr reshaped(const NodePtr& node, const Shape& shape) {
    if (shape.count() != node->shape.count())
        fail(CL_INVALID_VALUE, {"cannot give ", node->shape.count(), " elements the shape ", shape.to_string(),
                                ", which has ", shape.count()});
    if (shape == node->shape)
        return node;
    if (const Window* const window = node->window())
        if (const std::optional<Layout> layout = reshaped_layout(window->layout, node->shape, shape))
            return WindowNode::with(*window, *layout, shape);
    return make_node<ReshapeNode>(node, shape);
}

CLEAT_INLINE NodePtr gathered(const NodePtr& node, const NodePtr& indices) {
    check_index_width("an expression's []", {.role = "the indices", .element = indices->type},
                      last_index(node->shape[0]));
    Shape shape = indices->shape;
    for (std::size_t axis = 1; axis < node->shape.size(); ++axis)
        shape.push_back(node->shape[axis]);
    return make_node<GatherNode>(node, indices, shape);
}

CLEAT_INLINE NodePtr member_node(const NodePtr& node, const ElementType& type, std::size_t offset) {
    if (node->is_window())
        return node->member(type, offset);
    // Kernels hold a vector of `half` as a vector of `float`.
    const bool is_widened = node->type.is_half();
    const Instruction member{.type = is_widened ? held_form(type) : type,
                             .subject = static_cast<std::uint32_t>(is_widened ? 2 * offset : offset),
                             .kind = Instruction::Kind::member};
    return converted_node(InstructionNode::of(member, {node}), type);
}

} // namespace cleat::inline CLEAT_ABI::detail
