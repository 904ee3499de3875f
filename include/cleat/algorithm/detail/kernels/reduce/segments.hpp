/// \file
/// The kernel of `segmented_reduce`.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Each work-item sums `each` segments.
inline constexpr std::string_view reduce_segments_cpu_source = R"(
KERNEL cleat_reduce_segments(PARAMETERS, INDEX each) {
    local cleat_slots slots;
    local uint missing;
    const cleat_arguments args = {ARGUMENTS};
    const cleat_span own = cleat_span_from(cleat_group() * each, each, args.segments);
    for (INDEX s = own.begin; s < own.end; ++s) {
        const cleat_segment segment = cleat_segment_at(&args, s);
        if (cleat_is_long(&args, segment.span)) {
            cleat_reduce_long_segment(&args, &slots, &missing, s);
        } else if (segment.is_valid) {
            cleat_sum total = args.initial;
            for (COUNTER i = segment.span.begin; i < segment.span.end; ++i)
                total = cleat_join(&args, total, cleat_item(&args, i));
            cleat_store_out(&args, s, total);
        } else {
            cleat_report_segment(&args, s);
        }
    }
}
)";

/// A team of 2^`lane_bits` work-items sums each segment. The whole group then sums the segments that were too long.
/// The groups take turns to get a batch of 2^`batch_bits` neighbouring segments. If POSTS_CHUNKS is set, the first
/// `inner` groups sum chunks instead.
inline constexpr std::string_view reduce_segments_gpu_source = R"(
HELPER INDEX cleat_segment_of(cleat_args args, uint team, uint batch_bits) {
    const INDEX leading = POSTS_CHUNKS * args->inner, groups = get_num_groups(0) - leading;
    const INDEX batch = (team >> batch_bits) * groups + cleat_group() - leading;
    return batch << batch_bits | (team & ((1U << batch_bits) - 1));
}

KERNEL cleat_reduce_segments(PARAMETERS, INDEX lane_bits, INDEX batch_bits) {
    local cleat_slots slots;
    local cleat_sum sums[GROUP];
    local uint long_teams[GROUP];
    local uint long_count;
    local uint missing;
    const cleat_arguments args = {ARGUMENTS};
#if POSTS_CHUNKS
    if (cleat_group() < args.inner) {
        cleat_sum_inner_chunk(&args, &slots, &missing);
        return;
    }
#endif
    if (ID == 0)
        long_count = 0;
    const uint lane = ID & ((1U << lane_bits) - 1), team = ID >> lane_bits;
    const INDEX s = cleat_segment_of(&args, team, batch_bits);
    const cleat_segment segment = cleat_segment_at(&args, s);
    cleat_sync();
    const bool is_long = cleat_is_long(&args, segment.span);
    if (lane == 0 && is_long)
        long_teams[atomic_inc(&long_count)] = team;
    if (lane == 0 && !segment.is_valid && s < args.segments)
        cleat_report_segment(&args, s);

    const cleat_span span = {segment.span.begin, is_long ? segment.span.begin : segment.span.end};
    const cleat_share share = cleat_share_span(span, lane, lane_bits);
    const cleat_sum total =
        cleat_sum_team(&args, sums, cleat_sum_share(&args, span, share), lane, lane_bits, 1, share.active);
    if (lane == 0 && segment.is_valid && !is_long)
        cleat_finish(&args, s, total, span.begin == span.end);
    cleat_sync();
    for (uint k = 0; k < long_count; ++k)
        cleat_reduce_long_segment(&args, &slots, &missing, cleat_segment_of(&args, long_teams[k], batch_bits));
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
