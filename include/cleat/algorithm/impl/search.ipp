#pragma once

#include <cleat/algorithm/detail/kernels/reduce/extreme.hpp>
#include <cleat/algorithm/detail/stages/order.hpp>
#include <cleat/algorithm/detail/stages/reduce.hpp>
#include <cleat/algorithm/detail/stages/select.hpp>
#include <cleat/algorithm/search.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Reduces numbers of the type `INDEX` by an operation of the library, starting from `initial`.
inline Event reduce_numbers(Job& job, Recipe&& recipe, Term numbers, const char* operation, std::size_t initial,
                            const Result& result) {
    recipe.input("values", numbers);
    recipe.output("out", job.count_result(result, recipe.count), {.in_runs = false}, index_type);
    recipe.operation({operation, true}, index_type);
    recipe.number(initial, "initial");
    recipe.number(1, "seeded");
    job.add(std::move(recipe), plan_reduction);
    return job.run();
}

CLEAT_INLINE Event run_count_if(AnyQueue on, const Operand& in, const Predicate& predicate, const Result& count) {
    Job job{"count_if", on};
    Recipe recipe = job.recipe(Family::reduce, in.count);
    const Term passes = recipe.convert(predicate_term(recipe, predicate, in, AccessPattern::anywhere), index_type);
    return reduce_numbers(job, std::move(recipe), passes, "a + b", 0, count);
}

CLEAT_INLINE Event run_find_if(AnyQueue on, const Operand& in, const Predicate& predicate, const Result& index) {
    Job job{"find_if", on};
    Recipe recipe = job.recipe(Family::reduce, in.count);
    const Term passes = predicate_term(recipe, predicate, in, AccessPattern::anywhere);
    const Term found = recipe.code(index_type, "$0 ? (INDEX)$1 : args->n", {passes, position_term});
    return reduce_numbers(job, std::move(recipe), found, "min(a, b)", in.count, index);
}

CLEAT_INLINE Event run_extreme(AnyQueue on, const Operand& in, const Comparison& less, bool greatest,
                               const Result& index) {
    Job job{greatest ? "max_element" : "min_element", on};
    Recipe recipe = job.recipe(Family::reduce, in.count);
    const ElementType key =
        declare_order(recipe, {less.snippet, greatest ? SortOrder::descending : SortOrder::ascending}, in.element);
    recipe.input("keys", in, {.as = key});
    recipe.output("out", job.count_result(index, in.count), {.in_runs = false}, index_type);
    recipe.sizes.summed = key.size <= sizeof(cl_uint) && !recipe.is_wide ? 2 * sizeof(cl_uint) : sum_bytes(key.size);
    // Mesa 22 loses a narrow member of the sum.
    recipe.macros.add({.name = "HELD_KEY", .text = key.lanes == 1 && key.size < sizeof(cl_int) ? "int" : "KEY"});
    recipe.define("GREATEST", less.snippet && greatest);
    recipe.define("SKIPS_TILES", !less.snippet);
    if (less.snippet && in.element.is_real() && in.element.lanes == 1)
        recipe.macros.add({.name = "KEY_AS_REAL", .text = in.element.is_half() ? "cleat_from_half" : ""});
    job.add(std::move(recipe), [&](Plan& plan) {
        plan.add_sources({less.snippet ? snippet_extreme_source : scalar_extreme_source, extreme_source});
        launch_reduction(plan, false);
    });
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
