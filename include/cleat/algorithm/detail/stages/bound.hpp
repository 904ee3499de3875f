/// \file
/// The stage that searches a sorted range for many keys.
#pragma once

#include <cleat/algorithm/detail/kernels/each/bound.hpp>
#include <cleat/algorithm/detail/stages/each.hpp>
#include <cleat/algorithm/detail/stages/order.hpp>

namespace cleat::inline CLEAT_ABI::detail {

inline void add_bound(Job& job, const Operand& sorted, const Operand& wanted, const Operand& indices,
                      const Comparison& order, bool upper) {
    Recipe recipe = job.recipe(Family::each, wanted.count);
    const ElementType key = declare_order(recipe, order, sorted.element);
    recipe.input("sorted", sorted, {.as = key});
    recipe.input("keys", wanted, {AccessPattern::elementwise, key});
    recipe.output("out", indices, {AccessPattern::elementwise}, index_type);
    recipe.number(sorted.count, "size");
    recipe.define("UPPER", upper);
    job.add(std::move(recipe), [](Plan& plan) {
        plan.add_sources({bound_source});
        launch_steps(plan);
    });
}

} // namespace cleat::inline CLEAT_ABI::detail
