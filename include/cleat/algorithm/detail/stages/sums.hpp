/// \file
/// What the plans of reductions, scans and sorts share.
#pragma once

#include <cleat/algorithm/detail/kernels/sums/board.hpp>
#include <cleat/algorithm/detail/kernels/sums/chain.hpp>
#include <cleat/algorithm/detail/kernels/sums/chunks.hpp>
#include <cleat/algorithm/detail/kernels/sums/group.hpp>
#include <cleat/algorithm/detail/kernels/sums/share_gpu.hpp>
#include <cleat/algorithm/detail/kernels/sums/span_cpu.hpp>
#include <cleat/algorithm/detail/kernels/sums/span_gpu.hpp>
#include <cleat/algorithm/detail/kernels/sums/sums.hpp>
#include <cleat/algorithm/detail/plan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Adds `cleat_scan_group`. The sources must define a sum.
inline void add_group_scan(Plan& plan) {
    plan.add_sources({plan.on_cpu()                              ? group_cpu_source
                      : plan.tiling.strategy == Strategy::nvidia ? group_nvidia_source
                                                                 : group_gpu_source});
}

/// Adds a sum of counts, and `cleat_count_before`.
inline void add_count_scan(Plan& plan) {
    plan.add_sources({count_sum_source});
    add_group_scan(plan);
    plan.add_sources({count_before_source});
}

/// Adds `cleat_sum_span`. The sources must define a sum with its items, and `cleat_scan_group`. If `streams` is set, a
/// CPU sums a commutative operation out of order.
inline void add_span_sum(Plan& plan, bool streams = true) {
    plan.define("COMMUTATIVE", plan.is_commutative);
    plan.define("STREAMS", plan.is_commutative && streams);
    if (plan.on_cpu())
        return plan.add_sources({span_cpu_source});
    const bool is_strided = plan.family == Family::commutative_segments;
    plan.add_sources({share_source, is_strided ? share_strided_source : share_runs_source, span_gpu_source});
}

/// The size of the largest sum that groups pass to other groups of the same launch.
inline constexpr std::size_t most_posted_bytes = 16;

/// Returns whether groups may pass their sums to later groups of the same launch.
inline bool may_chain(const AlgorithmConfig& config, const Tiling& tiling, std::size_t summed) {
    return config.chain_block != 0 && tiling.group > 1 && summed <= most_posted_bytes;
}

/// Adds the board, with room for this number of sums.
inline void add_board(Plan& plan, std::size_t sums) {
    plan.stamped("board", "stamp", ScratchUse::board, element_of<cl_ulong>,
                 sums * sum_bytes(plan.summed) / sizeof(cl_uint));
    plan.add_sources({board_source});
}

/// Adds `cleat_publish` and `cleat_carry` for a launch of this number of groups.
inline void add_chain(Plan& plan, std::size_t groups) {
    add_board(plan, groups > 1 ? groups + groups / plan.config.chain_block : 0);
    plan.define("CHAIN_BLOCK", plan.config.chain_block);
    plan.add_sources({chain_source});
}

} // namespace cleat::inline CLEAT_ABI::detail
