/// \file
/// The plan of the sort of a few segments.
#pragma once

#include <cleat/algorithm/detail/kernels/sort/few_segments.hpp>
#include <cleat/algorithm/detail/stages/radix.hpp>
#include <cleat/algorithm/detail/stages/rank_sort.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Whether the device can sort this number of segments with `few_segments_source`, and is fast with this count of keys.
inline bool has_few_segments(const AlgorithmConfig& config, const ElementType& key, std::size_t count,
                             std::size_t segments) {
    const Tiling tiling = tiling_for(config, config.max_group, Family::few_segments, {.staged = key.size}, count);
    // A segment occupies a whole group, however short it is. The limit on the count also keeps the number of
    // rows within 16 bits.
    return may_await_steps(config, tiling) && segments <= tiling.group &&
           segments <= (std::max)(config.units, count / 64) &&
           count <= (std::min)(segments * tiling.tile(), config.most_in_few_segments);
}

/// Plans the sort of a recipe that has the pointer `keys` and the input `offsets`.
inline void plan_few_segments(Plan& plan, const ElementType& key, std::size_t segments) {
    const Tiling& tiling = plan.tiling;
    plan.define("DIGIT_BITS", tiling.digit_bits);
    plan.define("WAYS", rank_ways);
    plan.scratch("spare_keys", ScratchUse::keys, key, plan.count > tiling.tile() ? plan.count : 0);
    plan.zeroed("tally", ScratchUse::tally, element_of<cl_uint>, 2);
    add_count_scan(plan);
    plan.add_sources({segment_source, steps_source, digits_source, radix_rank_nvidia_source, radix_tile_gpu_source,
                      own_tiles_source, rank_passes_source, few_segments_source});
    // There must be a group for each tile, and the passes need enough groups to fill the device.
    const std::size_t for_passes = (std::min)(plan.count / tiling.group, tiling.max_groups);
    plan.launch("sort_segments", (std::max)(segments + plan.count / tiling.tile(), for_passes));
}

} // namespace cleat::inline CLEAT_ABI::detail
