/// \file
/// The stage that reduces each segment of a range.
#pragma once

#include <cleat/algorithm/detail/job.hpp>
#include <cleat/algorithm/detail/kernels/reduce/long_segments.hpp>
#include <cleat/algorithm/detail/kernels/reduce/segments.hpp>
#include <cleat/algorithm/detail/kernels/segment.hpp>
#include <cleat/algorithm/detail/stages/lines.hpp>
#include <cleat/algorithm/detail/stages/reduce.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Declares the input `offsets`. Offsets that the library made need no check. This must be the recipe's first check.
inline void declare_segments(Recipe& recipe, const Operand& offsets) {
    if (!offsets.is_internal)
        recipe.check({offsets.role, offsets.count, recipe.count, offsets.element.is_signed(), true});
    recipe.index_input("offsets", offsets);
    recipe.number(offsets.count - 1, "segments");
}

/// Returns how many elements of a segment of the `average` length a GPU's work-item sums.
inline std::size_t segment_for_each_lane(const Plan& plan, std::size_t average) {
    const Tiling& tiling = plan.tiling;
    // A short input leaves the device idle, so each work-item gets fewer elements.
    if (plan.count <= tiling.max_groups * tiling.group)
        return 2;
    return tiling.run == 1 && average > 8 ? divide_up(tiling.items, 2) : 2 * tiling.items;
}

inline void plan_segmented_reduce(Plan& plan, std::size_t segments) {
    const Tiling& tiling = plan.tiling;
    // One group sums a short input in less time than a launch takes.
    if (!plan.on_cpu() && plan.count <= plan.config.single_group_count && !plan.config.quirks.limits_loops)
        plan.chunks.length = plan.count + 1;
    const std::size_t inner = plan.count > plan.chunks.length ? plan.count / plan.chunks.length : 0;
    plan.sums(inner);
    plan.scratch("summed", ScratchUse::summed, element_of<cl_uchar>, inner);
    plan.add_sources({value_sum_source, finish_value_source});
    add_group_scan(plan);
    add_span_sum(plan);
    plan.add_sources({combine_sums_source, team_source, segment_source, sum_inner_source, long_segment_source,
                      plan.on_cpu() ? reduce_segments_cpu_source : reduce_segments_gpu_source});
    if (segments == 0)
        return;
    plan.launch("sum_inner", inner);
    const std::size_t average = divide_up(plan.count, segments);
    if (plan.on_cpu()) {
        const std::size_t each =
            plan.config.quirks.limits_loops
                ? 1
                : (std::max)(divide_up(segments, tiling.max_groups), divide_up(tiling.least_chunk, average + 1));
        return plan.launch("reduce_segments", divide_up(segments, each), {each});
    }
    const std::size_t lane_bits = lane_bits_for(average, segment_for_each_lane(plan, average), tiling.group);
    plan.launch("reduce_segments", divide_up(segments, tiling.group >> lane_bits), {lane_bits});
}

inline void add_segmented_reduce(Job& job, const Operand& in, const Operand& offsets, const Operand& out,
                                 const void* initial, const AnyOperation& operation) {
    Recipe recipe = job.recipe(Family::segments, in.count);
    declare_segments(recipe, offsets);
    const std::size_t own_checks = recipe.checks.size();
    declare_reduction(recipe, recipe.read(in), out, AccessPattern::anywhere, initial, operation);
    // A partial run repeats its last element, which is costly if the input looks its elements up.
    if (recipe.checks.size() > own_checks)
        recipe.sizes.run = 1;
    job.add(std::move(recipe), [&](Plan& plan) { plan_segmented_reduce(plan, out.count); });
}

} // namespace cleat::inline CLEAT_ABI::detail
