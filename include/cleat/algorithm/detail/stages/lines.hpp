/// \file
/// The plan that reduces each line along one axis of an array.
#pragma once

#include <cleat/algorithm/detail/kernels/reduce/columns.hpp>
#include <cleat/algorithm/detail/kernels/reduce/lines.hpp>
#include <cleat/algorithm/detail/kernels/reduce/rows.hpp>
#include <cleat/algorithm/detail/kernels/sums/team.hpp>
#include <cleat/algorithm/detail/stages/sums.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// kernels/reduce/lines.hpp explains these numbers.
struct LineCounts {
    std::size_t lines = 0, length = 0, inner = 1;
};

/// Returns the exponent of the number of work-items that share `units` units if each takes up to `each`.
constexpr std::size_t lane_bits_for(std::size_t units, std::size_t each, std::size_t most_lanes) {
    return ceil_log2((std::min)(divide_up(units, each), most_lanes));
}

/// Returns how many of a line's elements one work-item sums, if the line is summed in parts.
inline std::size_t part_for_each_lane(const Plan& plan, bool are_rows) {
    const std::size_t even_share = plan.count / (2 * plan.tiling.max_groups * plan.tiling.group);
    if (!plan.on_cpu())
        return std::clamp<std::size_t>(std::bit_floor(even_share), 32, are_rows ? 64 : 256);
    if (plan.config.quirks.limits_loops)
        return 64;
    return are_rows ? (std::max)(even_share, plan.tiling.least_chunk) : 1024;
}

/// Launches the reduction of each line. The sources must define a sum with its items, and `cleat_finish`. Unless
/// `in_parts` is set, each line is summed whole.
inline void launch_lines(Plan& plan, const LineCounts& counts, bool in_parts = true) {
    const auto [lines, length, inner] = counts;
    const Tiling& tiling = plan.tiling;
    const bool are_rows = inner <= 1;
    // A GPU's group sums as many neighbouring columns as it can, so that its loads are contiguous.
    const std::size_t lane_bits = are_rows
                                      ? lane_bits_for(length, tiling.items, tiling.group)
                                      : lane_bits_for(length, 8, tiling.group >> lane_bits_for(inner, 1, tiling.group));
    const std::size_t part_length = in_parts ? part_for_each_lane(plan, are_rows) << lane_bits : length;
    const std::size_t parts = (std::max)(divide_up(length, part_length), std::size_t{1});
    for (const NumberArgument number : {NumberArgument{"lines", lines},
                                        {"length", length},
                                        {"inner", inner},
                                        {"parts", parts},
                                        {"part_length", part_length}})
        plan.number(number.name, number.number);
    plan.sums(parts > 1 ? lines * parts : 0);
    add_group_scan(plan);
    add_span_sum(plan);
    plan.add_sources({team_source, lines_source});

    const char* const kernel = are_rows ? "reduce_rows" : "reduce_columns";
    if (plan.on_cpu()) {
        plan.add_sources({are_rows ? reduce_rows_cpu_source : reduce_columns_cpu_source});
        const std::size_t pieces = parts * (are_rows ? lines : lines / inner * divide_up(inner, tiling.tile()));
        const std::size_t groups = std::clamp<std::size_t>(plan.count / (tiling.least_chunk + 1), 1, tiling.max_groups);
        const std::size_t each = plan.config.quirks.limits_loops ? 1 : divide_up(pieces, groups);
        plan.launch(kernel, each != 0 ? divide_up(pieces, each) : 0, {each});
    } else {
        plan.add_sources({are_rows ? reduce_rows_gpu_source : reduce_columns_gpu_source});
        const std::size_t teams = tiling.group >> lane_bits;
        plan.launch(kernel, are_rows ? divide_up(lines * parts, teams) : divide_up(lines, teams) * parts, {lane_bits});
    }
    if (!in_parts)
        return;
    plan.add_sources({combine_parts_source});
    const std::size_t combining_bits = lane_bits_for(parts, 8, tiling.group);
    plan.launch("combine_parts", parts > 1 ? divide_up(lines, tiling.group >> combining_bits) : 0, {combining_bits});
}

} // namespace cleat::inline CLEAT_ABI::detail
