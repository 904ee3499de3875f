/// \file
/// How the work-items of a team share a span of elements, and how each sums its share. The order of the operations does
/// not depend on the alignment of the memory.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view share_source = R"(
// The units from `from` up to `to`, `step` apart, that one work-item of a team sums. Only `active` work-items have any.
typedef struct { INDEX from, to; uint step, active; } cleat_share;

// Neighbouring work-items take neighbouring units if the order does not matter, because their loads then coalesce.
HELPER cleat_share cleat_share_of(INDEX units, uint lane, uint lane_bits, bool in_any_order) {
    if (in_any_order)
        return (cleat_share){lane, units, 1U << lane_bits, min(units, (INDEX)1 << lane_bits)};
    const INDEX each = max((units + (1U << lane_bits) - 1) >> lane_bits, (INDEX)1);
    return (cleat_share){lane * each, min((lane + 1) * each, units), 1, cleat_divide_up(units, each)};
}

HELPER cleat_sum cleat_sum_run(cleat_args args, cleat_run run) {
    cleat_sum items[RUN];
    cleat_items(args, run, items);
    cleat_sum sum = items[0];
    UNROLLED for (uint k = 1; k < RUN; ++k)
        if (run.is_whole || k * run.step <= run.last - run.first)
            sum = cleat_join(args, sum, items[k]);
    return sum;
}
)";

/// Each work-item takes runs of neighbouring elements, and loads whole runs where it can.
inline constexpr std::string_view share_runs_source = R"(
// Shares out the runs that the span touches.
HELPER cleat_share cleat_share_span(cleat_span span, uint lane, uint lane_bits) {
    const INDEX runs = span.begin == span.end ? 0 : cleat_divide_up(span.end, RUN) - span.begin / RUN;
    return cleat_share_of(runs, lane, lane_bits, COMMUTATIVE);
}

HELPER cleat_sum cleat_sum_share(cleat_args args, cleat_span span, cleat_share share) {
    cleat_sum total = BLANK(cleat_sum);
    _Pragma("unroll 1") for (INDEX number = share.from; number < share.to;) {
        const INDEX first = (span.begin / RUN + number) * RUN;
        const uint further = (ROUNDS - 1) * share.step;
        if (args->aligned && first >= span.begin && number + further < share.to &&
            first + (further + 1) * RUN <= span.end) {
            cleat_sum sums[ROUNDS]; // the loads of all these runs are in flight at once
            UNROLLED for (uint round = 0; round < ROUNDS; ++round)
                sums[round] = cleat_sum_run(args, cleat_whole_run(first + round * share.step * RUN));
            total = number == share.from ? sums[0] : cleat_join(args, total, sums[0]);
            UNROLLED for (uint round = 1; round < ROUNDS; ++round)
                total = cleat_join(args, total, sums[round]);
            number += ROUNDS * share.step;
        } else {
            const cleat_sum sum =
                cleat_sum_run(args, cleat_partial_run(max(first, span.begin), min(first + RUN, span.end)));
            total = number == share.from ? sum : cleat_join(args, total, sum);
            number += share.step;
        }
    }
    return total;
}
)";

/// Neighbouring work-items take neighbouring elements, so the operation must be commutative. This suits spans that are
/// short and start anywhere, because every load is coalesced without being aligned.
inline constexpr std::string_view share_strided_source = R"(
HELPER cleat_share cleat_share_span(cleat_span span, uint lane, uint lane_bits) {
    return cleat_share_of(span.end - span.begin, lane, lane_bits, true);
}

HELPER cleat_sum cleat_sum_share(cleat_args args, cleat_span span, cleat_share share) {
    cleat_sum total = BLANK(cleat_sum);
    _Pragma("unroll 1") for (INDEX number = share.from; number < share.to; number += RUN * share.step) {
        const cleat_sum sum = cleat_sum_run(args, (cleat_run){span.begin + number, span.end - 1, share.step, false});
        total = number == share.from ? sum : cleat_join(args, total, sum);
    }
    return total;
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
