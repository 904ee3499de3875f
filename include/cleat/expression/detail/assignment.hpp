/// \file
/// The stage that stores expressions in windows.
#pragma once

#include <cleat/algorithm/detail/stages/each.hpp>
#include <cleat/expression/detail/lowering.hpp>
#include <cleat/expression/detail/transpose_kernel.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A value, and the window in which it is stored. The value's shape must broadcast to the window's.
struct Store {
    const Node* out;
    const Node* value;
    Lowering::Argument written, read;
};

/// A shape whose positions are visited in row-major order, and the view that gives a window's position from them.
struct VisitingOrder {
    Shape shape;
    View view{};
};

/// Returns the order of falling strides, unless that is the window's own order.
inline std::optional<VisitingOrder> memory_order(const Node& out) {
    const Window* const window = out.window();
    if (!window || is_row_major(window->layout, out.shape))
        return std::nullopt;
    std::array<std::size_t, Shape::max_rank> axes{};
    std::iota(axes.begin(), axes.end(), std::size_t{0});
    std::stable_sort(axes.begin(), axes.begin() + signed_size(out.shape.size()), [&](std::size_t a, std::size_t b) {
        return std::abs(window->layout.strides[a]) > std::abs(window->layout.strides[b]);
    });
    VisitingOrder order;
    for (std::size_t k = 0; k < out.shape.size(); ++k) {
        order.view[axes[k]] = {k, 0, 1};
        order.shape.push_back(out.shape[axes[k]]);
    }
    return order;
}

/// `row_axis` is the axis along which the input's elements are neighbours.
inline void plan_transpose(Plan& plan, const Shape& shape, std::size_t row_axis) {
    const std::size_t rows = shape[row_axis], columns = shape[*fastest_axis(row_major(shape), shape)];
    const std::size_t bits = ceil_log2(plan.tiling.tile());
    const std::size_t row_bits = (std::min)(ceil_log2(rows), bits - (std::min)(ceil_log2(columns), bits / 2));
    plan.number("rows", rows);
    plan.number("columns", columns);
    plan.number("row_step", static_cast<std::size_t>(row_major(shape).strides[row_axis]));
    plan.number("row_bits", row_bits);
    plan.add_sources({transpose_source});
    plan.launch("transpose", plan.count / rows / columns * divide_up(rows, std::size_t{1} << row_bits) *
                                 divide_up(columns, std::size_t{1} << (bits - row_bits)));
}

/// All the windows must have the same number of elements. If they also have the same shape, the positions are visited
/// in the order of the first window's memory.
inline void add_stores(Job& job, std::span<const Store> stores) {
    const Node& first = *stores.front().out;
    const bool have_one_shape =
        std::all_of(stores.begin(), stores.end(), [&](const Store& one) { return one.out->shape == first.shape; });
    const std::optional<VisitingOrder> order = have_one_shape ? memory_order(first) : std::nullopt;
    Recipe recipe = job.recipe(Family::transform, first.shape.count());
    Lowering lowering{recipe, stores.front().read};
    for (const Store& store : stores) {
        const Position at =
            order ? lowering.viewed(lowering.root(order->shape), order->view) : lowering.root(store.out->shape);
        lowering.argument = store.read;
        const Term value = lowering.broadcast_term(*store.value, store.out->shape, at);
        recipe.input("values", recipe.convert(value, store.out->type), store.written.use.as);
        lowering.argument = store.written;
        const Address address = store.out->address(lowering, at);
        recipe.output("out", address, recipe.ranges[address.range].element);
    }
    const std::optional<std::size_t> row_axis = have_one_shape ? lowering.transposed_axis() : std::nullopt;
    if (!row_axis)
        return add_transform(job, std::move(recipe));
    declare_values(recipe);
    recipe.family = Family::transpose;
    job.add(std::move(recipe),
            [&](Plan& plan) { plan_transpose(plan, order ? order->shape : first.shape, *row_axis); });
}

} // namespace cleat::inline CLEAT_ABI::detail
