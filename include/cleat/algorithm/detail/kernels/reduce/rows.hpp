/// \file
/// The kernel that sums each row of an array.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Each work-item sums `each` parts.
inline constexpr std::string_view reduce_rows_cpu_source = R"(
KERNEL cleat_reduce_rows(PARAMETERS, INDEX each) {
    local cleat_slots slots;
    const cleat_arguments args = {ARGUMENTS};
    const cleat_span own = cleat_span_from(cleat_group() * each, each, args.lines * args.parts);
    INDEX line = own.begin / args.parts, part = own.begin % args.parts;
    for (INDEX k = own.begin; k < own.end; ++k) {
        cleat_store_part(&args, line, part, cleat_sum_span(&args, &slots, cleat_row_part(&args, line, part)));
        part = part + 1 < args.parts ? part + 1 : 0;
        line += part == 0;
    }
}
)";

/// A team of 2^`lane_bits` work-items sums each part.
inline constexpr std::string_view reduce_rows_gpu_source = R"(
KERNEL cleat_reduce_rows(PARAMETERS, INDEX lane_bits) {
    local cleat_sum sums[GROUP];
    const cleat_arguments args = {ARGUMENTS};
    const uint lane = ID & ((1U << lane_bits) - 1);
    const INDEX team = cleat_group() * (GROUP >> lane_bits) + (ID >> lane_bits);
    const INDEX line = team / args.parts, part = team % args.parts;
    const cleat_span span = cleat_row_part(&args, min(line, args.lines), part);
    const cleat_share share = cleat_share_span(span, lane, lane_bits);
    const cleat_sum sum =
        cleat_sum_team(&args, sums, cleat_sum_share(&args, span, share), lane, lane_bits, 1, share.active);
    if (lane == 0 && line < args.lines)
        cleat_store_part(&args, line, part, sum);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
