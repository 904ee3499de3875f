/// \file
/// The plan of a reduction to one result.
#pragma once

#include <cleat/algorithm/detail/kernels/reduce/reduce.hpp>
#include <cleat/algorithm/detail/stages/sums.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Declares how the input `values` is combined: by `operation` in the element type of `out`, starting from `initial`
/// unless that is null.
inline void declare_reduction(Recipe& recipe, Term values, const Operand& out, AccessPattern pattern,
                              const void* initial, const AnyOperation& operation) {
    recipe.input("values", recipe.convert(values, out.element));
    recipe.output("out", out, {.pattern = pattern, .in_runs = false});
    recipe.operation(operation, out.element);
    recipe.value(out.element, initial, "initial");
    recipe.number(initial ? 1 : 0, "seeded");
}

/// Launches a reduction. The sources must define a sum with its items, and `cleat_finish`.
inline void launch_reduction(Plan& plan, bool streams) {
    add_group_scan(plan);
    add_span_sum(plan, streams);
    const std::size_t groups = (std::max)(plan.chunks.count, std::size_t{1});
    if (may_chain(plan.config, plan.tiling, plan.summed)) {
        add_board(plan, groups - 1);
        plan.add_sources({reduce_chain_source});
        return plan.launch("sum_all", groups);
    }
    if (!plan.on_cpu() && plan.summed <= most_posted_bytes && !plan.config.quirks.limits_loops) {
        // A word of the tally holds two bytes of a sum.
        plan.zeroed("tally", ScratchUse::tally, element_of<cl_uint>,
                    groups > 1 ? 1 + groups * most_posted_bytes / 2 : 0);
        plan.add_sources({reduce_tally_source});
        return plan.launch("sum_all", groups);
    }
    plan.sums(groups > 1 ? groups : 0);
    plan.add_sources({combine_sums_source, reduce_chunks_source});
    plan.launch("sum_chunks", groups);
    plan.launch("combine_chunks", groups > 1 ? 1 : 0);
}

/// Plans the reduction of the input `values`.
inline void plan_reduction(Plan& plan) {
    plan.add_sources({value_sum_source, finish_value_source});
    launch_reduction(plan, true);
}

} // namespace cleat::inline CLEAT_ABI::detail
