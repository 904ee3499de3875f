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

inline const SegmentSizes& segment_sizes(const Plan& plan) {
    return plan.is_commutative ? commutative_segment_sizes : ordered_segment_sizes;
}

/// Adds the sums of the chunks that are inside long segments. Returns the number of groups that must make those sums at
/// the start of the segments' own launch.
inline std::size_t add_inner_chunks(Plan& plan, bool has_segments) {
    // The posting kernel has barriers under conditions, which only the compiler of the NVIDIA strategy is trusted with.
    const bool posts = plan.tiling.strategy == Strategy::nvidia && may_chain(plan.config, plan.tiling, plan.summed);
    if (posts) // each chunk costs a search, even if no segment is long
        plan.chunks.length = (std::max)(2 * plan.chunks.length, segment_sizes(plan).chunk_tiles * plan.tiling.tile());
    else if (!plan.on_cpu() && plan.count <= plan.config.single_group_count && !plan.config.quirks.limits_loops)
        plan.chunks.length = plan.count + 1;
    const std::size_t inner = has_segments && plan.count > plan.chunks.length ? plan.count / plan.chunks.length : 0;
    plan.define("POSTS_CHUNKS", posts);
    plan.number("inner", inner);
    if (posts) {
        add_board(plan, 2 * inner);
        plan.add_sources({posted_chunks_source, inner_chunk_source});
        return inner;
    }
    plan.sums(inner);
    plan.scratch("summed", ScratchUse::summed, element_of<cl_uchar>, inner);
    plan.add_sources({combine_sums_source, stored_chunks_source, inner_chunk_source, sum_inner_source});
    plan.launch("sum_inner", inner);
    return 0;
}

inline void launch_segments_on_cpu(Plan& plan, std::size_t segments, std::size_t average) {
    const Tiling& tiling = plan.tiling;
    const std::size_t each = plan.config.quirks.limits_loops ? 1
                                                             : (std::max)(divide_up(segments, tiling.max_groups),
                                                                          divide_up(tiling.least_chunk, average + 1));
    plan.add_sources({reduce_segments_cpu_source});
    plan.number("longest_short", tiling.tile() - 1);
    plan.launch("reduce_segments", divide_up(segments, each), {each});
}

/// Chooses the size of the teams, and launches them behind `leading` groups that sum chunks.
inline void launch_segments_on_gpu(Plan& plan, std::size_t segments, std::size_t average, std::size_t leading) {
    const Tiling& tiling = plan.tiling;
    const SegmentSizes& sizes = segment_sizes(plan);
    // A short input leaves the device idle, so each work-item gets only one tile's items.
    const bool is_short = plan.count <= 2 * tiling.max_groups * tiling.group;
    const std::size_t for_average = divide_up(average, (is_short ? 1 : sizes.share_tiles) * tiling.items);
    // If there are few segments, larger teams cost nothing, and sum the longer segments of skewed data sooner.
    const std::size_t to_fill_units = divide_up(plan.config.units * tiling.group, (std::max)(segments, std::size_t{1}));
    const std::size_t lane_bits = lane_bits_for((std::max)(for_average, to_fill_units), 1, tiling.group);
    const std::size_t teams = tiling.group >> lane_bits;
    // A group sums its long segments one after another, and skewed data often has them side by side. So the groups take
    // the segments in turn. Tiny segments of a long input go in batches, because their loads would be scattered.
    const std::size_t batch = is_short ? 1 : fitting(128, average, (std::min)(teams, std::size_t{8}));
    plan.add_sources({reduce_segments_gpu_source});
    plan.number("longest_short", sizes.longest_share << lane_bits);
    plan.launch("reduce_segments", leading + divide_up(segments, teams), {lane_bits, ceil_log2(batch)});
}

inline void plan_segmented_reduce(Plan& plan, std::size_t segments) {
    plan.add_sources({value_sum_source, finish_value_source, team_source, segment_source});
    add_group_scan(plan);
    add_span_sum(plan);
    const std::size_t leading = add_inner_chunks(plan, segments != 0);
    plan.add_sources({long_segment_source});
    const std::size_t average = divide_up(plan.count, (std::max)(segments, std::size_t{1}));
    if (plan.on_cpu())
        launch_segments_on_cpu(plan, segments, average);
    else
        launch_segments_on_gpu(plan, segments, average, leading);
}

inline void add_segmented_reduce(Job& job, const Operand& in, const Operand& offsets, const Operand& out,
                                 const void* initial, const AnyOperation& operation) {
    Recipe recipe = job.recipe(operation.builtin ? Family::commutative_segments : Family::segments, in.count);
    declare_segments(recipe, offsets);
    declare_reduction(recipe, recipe.read(in), out, AccessPattern::anywhere, initial, operation);
    job.add(std::move(recipe), [&](Plan& plan) { plan_segmented_reduce(plan, out.count); });
}

} // namespace cleat::inline CLEAT_ABI::detail
