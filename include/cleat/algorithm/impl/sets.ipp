#pragma once

#include <cleat/algorithm/detail/kernels/sort/sets.hpp>
#include <cleat/algorithm/detail/kernels/sort/sets_gpu.hpp>
#include <cleat/algorithm/detail/stages/merge.hpp>
#include <cleat/algorithm/detail/stages/select.hpp>
#include <cleat/algorithm/sets.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Plans a merge that decides for each key whether it is kept. If `is_chained` is set, the merge stores only those
/// keys. Otherwise it stores all the keys, and their flags in `out`.
inline void plan_set_merge(Plan& plan, bool is_chained) {
    if (plan.on_cpu())
        return plan_merge(plan, {set_members_source, set_values_cpu_source});
    const MergeTiles tiles{plan, {.has_order = true}};
    launch_merge(plan, tiles, {set_members_source});
    add_count_scan(plan);
    if (is_chained) {
        add_chain(plan, tiles.count);
        plan.add_sources({select_results_source});
    }
    plan.add_sources({is_chained ? store_set_chain_source : store_set_flags_source, merge_sets_gpu_source});
}

CLEAT_INLINE Event run_set_operation(AnyQueue on, const SetOperation& operation, const Operand& a, const Operand& b,
                                     const Operand& out, const Comparison& order, const Result& count) {
    Job job{operation.name, on};
    Recipe merging = merge_recipe(job, Family::sets, a, b, order);
    merging.number((operation.unmatched_first ? 1U : 0U) | (operation.matched_first ? 2U : 0U) |
                       (operation.unmatched_second ? 4U : 0U),
                   "keeps");
    if (merging.count != 0 && scans_in_one_pass(merging)) {
        declare_selected(job, merging, out, count);
        job.add(std::move(merging), [](Plan& plan) { plan_set_merge(plan, true); });
        return job.run();
    }
    const ElementType key = *merging.key_type;
    const Operand merged = job.temporary(ScratchUse::first_temporary, a.element, merging.count);
    const Operand belongs = job.temporary(ScratchUse::second_temporary, element_of<bool>, merged.count);
    declare_merged(merging, a, merged);
    merging.output("out", belongs, {});
    merging.value_type = belongs.element;
    job.add(std::move(merging), [](Plan& plan) { plan_set_merge(plan, false); });

    Recipe selecting = job.recipe(Family::select, merged.count);
    selecting.input("keys", merged, {.as = selecting.key_type.emplace(key)});
    selecting.input("flags", belongs, {});
    add_selection(job, std::move(selecting), given_flags_source, out, count);
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
