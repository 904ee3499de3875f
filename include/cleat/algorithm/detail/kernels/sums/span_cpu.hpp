/// \file
/// How a CPU sums a span of elements. `cleat_sum_span` returns BLANK for an empty span. Sums are formed tile by tile,
/// which keeps floating-point error far below that of one running sum.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// If STREAMS is set, most of the span is summed out of order, in streams: a core fetches two distant parts faster
/// than one part, and lanes that do not depend on each other are vectorised.
inline constexpr std::string_view span_cpu_source = R"(
enum { cleat_streams = 2, cleat_lane_count = TILE < 16 ? 1 : 16 };

// Sums the tile at `first` in each of the streams, which are `distance` apart.
HELPER cleat_sum cleat_sum_streams(cleat_args args, COUNTER first, COUNTER distance) {
    cleat_sum lanes[cleat_lane_count];
    for (COUNTER step = 0; step < TILE; step += cleat_lane_count) {
        UNROLLED for (COUNTER lane = 0; lane < cleat_lane_count; ++lane) {
            cleat_sum sum = cleat_item(args, first + step + lane);
            UNROLLED for (COUNTER stream = 1; stream < cleat_streams; ++stream)
                sum = cleat_join(args, sum, cleat_item(args, first + step + stream * distance + lane));
            lanes[lane] = step == 0 ? sum : cleat_join(args, lanes[lane], sum);
        }
    }
    cleat_sum sum = lanes[0];
    for (uint lane = 1; lane < cleat_lane_count; ++lane)
        sum = cleat_join(args, sum, lanes[lane]);
    return sum;
}

HELPER cleat_sum cleat_sum_span(cleat_args args, local cleat_slots* slots, cleat_span span) {
    cleat_sum total = BLANK(cleat_sum);
    COUNTER at = span.begin;
#if STREAMS
    const COUNTER distance = (span.end - span.begin) / (cleat_streams * TILE) * TILE;
    for (; at < span.begin + distance; at += TILE) {
        const cleat_sum sum = cleat_sum_streams(args, at, distance);
        total = at == span.begin ? sum : cleat_join(args, total, sum);
    }
    at += (cleat_streams - 1) * distance;
#endif
    // Intel's compiler can crash if it tries to vectorise the outer loop.
#pragma clang loop vectorize(disable)
    for (; at < span.end; at += TILE) {
        const COUNTER end = min((INDEX)at + TILE, span.end);
#if SKIPS_TILES
        if (at != span.begin && cleat_skips(args, total, at, end))
            continue;
#endif
        cleat_sum sum = cleat_item(args, at);
        for (COUNTER i = at + 1; i < end; ++i)
            sum = cleat_join(args, sum, cleat_item(args, i));
        total = at == span.begin ? sum : cleat_join(args, total, sum);
    }
    return total;
}
)";

/// For `flagged_sum_source`. Only the values from the last flag on contribute, so no others are loaded.
inline constexpr std::string_view flagged_span_cpu_source = R"(
HELPER cleat_sum cleat_sum_span(cleat_args args, local cleat_slots* slots, cleat_span span) {
    cleat_sum total = BLANK(cleat_sum);
    INDEX count = span.begin == 0 && span.end != 0 && cleat_flag(args, 0);
    for (COUNTER i = max(span.begin, (INDEX)1); i < span.end; ++i)
        count += cleat_flag(args, i);
    INDEX first = count != 0 ? span.end - 1 : span.begin;
    while (first != span.begin && !cleat_flag(args, first))
        --first;
    for (COUNTER at = first; at < span.end; at += TILE) {
        VALUE sum = cleat_load_values(args, at);
        for (COUNTER i = at + 1; i < min((INDEX)at + TILE, span.end); ++i)
            sum = cleat_operation(args, sum, cleat_load_values(args, i));
        total.value = at == first ? sum : cleat_operation(args, total.value, sum);
    }
    total.count = count;
    return total;
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
