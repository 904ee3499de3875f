/// \file
/// The plan of the sort in which each element finds its own place.
#pragma once

#include <cleat/algorithm/detail/kernels/segment.hpp>
#include <cleat/algorithm/detail/kernels/sort/rank_kernels.hpp>
#include <cleat/algorithm/detail/kernels/sort/rank_segments.hpp>
#include <cleat/algorithm/detail/kernels/sort/rank_sort.hpp>
#include <cleat/algorithm/detail/kernels/steps.hpp>
#include <cleat/algorithm/detail/plan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The number of sequences that a pass merges into one.
inline constexpr std::size_t rank_ways = 4;

/// Plans the sort of a recipe that has the pointers `keys` and, if `value` is given, `values`. `segments` is their
/// number, if the recipe has the input `offsets`.
inline void plan_rank_sort(Plan& plan, const ElementType& key, const std::optional<ElementType>& value,
                           std::optional<std::size_t> segments) {
    const std::size_t tiles = divide_up(plan.count, plan.tiling.tile());
    const std::size_t passes = divide_up(ceil_log2(tiles), ceil_log2(rank_ways));
    const std::size_t copiers = segments ? divide_up(*segments + 1, plan.tiling.group) : 0;
    plan.define("WAYS", rank_ways);
    plan.define("HAS_VALUES", value.has_value());
    plan.define("SEGMENTS", segments.has_value());
    plan.scratch("spare_keys", ScratchUse::keys, key, passes != 0 ? plan.count : 0);
    if (value)
        plan.scratch("spare_values", ScratchUse::values, *value, passes != 0 ? plan.count : 0);
    if (segments) {
        plan.scratch("starts", ScratchUse::table, element_of<cl_uint>, *segments + 1);
        plan.stamped("disorder", "disorder_stamp", ScratchUse::contradiction, element_of<cl_uint>, 1);
        plan.add_sources({segment_source, segment_starts_source, rank_passes_source, rank_tile_source});
    } else {
        plan.add_sources({one_segment_source, rank_passes_source, rank_tile_source});
    }
    if (may_await_steps(plan.config, plan.tiling)) {
        plan.zeroed("tally", ScratchUse::tally, element_of<cl_uint>, 2);
        plan.add_sources({steps_source, rank_all_source});
        return plan.launch("rank_all", copiers + (1 + passes) * tiles, {copiers});
    }
    plan.add_sources({rank_launches_source});
    plan.launch("copy_offsets", copiers);
    plan.launch("rank_tiles", tiles);
    for (std::size_t pass = 0; pass < passes; ++pass)
        plan.launch("rank_pass", tiles, {pass});
}

} // namespace cleat::inline CLEAT_ABI::detail
