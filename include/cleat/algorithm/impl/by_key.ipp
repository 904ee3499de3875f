#pragma once

#include <cleat/algorithm/by_key.hpp>
#include <cleat/algorithm/detail/stages/order.hpp>
#include <cleat/algorithm/detail/stages/select.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns a recipe with the input `keys`, for `key_flags_source`.
inline Recipe keyed_recipe(const Job& job, const Operand& keys, const Comparison& equal) {
    Recipe recipe = job.recipe(Family::select, keys.count);
    recipe.input("keys", keys, {.as = declare_order(recipe, equal, keys.element)});
    return recipe;
}

CLEAT_INLINE Event run_unique_copy(AnyQueue on, const Operand& in, const Operand& out, const Comparison& equal,
                                   const Result& count) {
    Job job{"unique_copy", on};
    add_selection(job, keyed_recipe(job, in, equal), key_flags_source, out, count);
    return job.run();
}

CLEAT_INLINE Event run_unique(AnyQueue on, const Operand& data, const Comparison& equal, const Result& count) {
    Job job{"unique", on};
    add_selection_in_place(job, keyed_recipe(job, data, equal), key_flags_source, data, count, false);
    return job.run();
}

CLEAT_INLINE Event run_reduce_by_key(AnyQueue on, const Operand& keys, const Operand& values, const Operand& keys_out,
                                     const Operand& values_out, const AnyOperation& operation, const Comparison& equal,
                                     const Result& count) {
    Job job{"reduce_by_key", on};
    check_same_count(job.name(), keys, values);
    Recipe recipe = keyed_recipe(job, keys, equal);
    const Operand& shortest = values_out.count < keys_out.count ? values_out : keys_out;
    declare_kept(recipe, keys_out, AccessPattern::anywhere, shortest.count, job.count_result(count, keys.count));
    if (shortest.count < keys.count)
        job.check_room(shortest);
    recipe.input("values", recipe.convert(recipe.read(values), values_out.element));
    recipe.output("out", values_out, {.in_runs = false});
    recipe.operation(operation, values_out.element);
    recipe.is_commutative = false;
    recipe.sizes.staged += values_out.element.held_size();
    job.add(std::move(recipe), [](Plan& plan) { plan_scan(plan, flagged_reduction, key_flags_source); });
    return job.run();
}

CLEAT_INLINE Event run_scan_by_key(AnyQueue on, const Operand& keys, const Operand& in, const Operand& out,
                                   const void* initial, const AnyOperation& operation, const Comparison& equal) {
    Job job{initial ? "exclusive_scan_by_key" : "inclusive_scan_by_key", on};
    check_same_count(job.name(), keys, in);
    Recipe recipe = keyed_recipe(job, keys, equal);
    declare_running_sums(recipe, in, out, initial, operation);
    job.add(std::move(recipe), [](Plan& plan) { plan_scan(plan, flagged_scan, key_flags_source); });
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
