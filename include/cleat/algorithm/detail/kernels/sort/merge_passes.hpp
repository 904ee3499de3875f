/// \file
/// Where the merge sort finds its elements.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// A sort first sorts each tile. Each pass then merges pairs of sorted sequences from the range to its spare copy or
/// back. A segment takes part until one sequence holds the whole segment. It begins in whichever copy lets it end in
/// the range. A plain sort has one segment.
///
/// With SEGMENTS, STRIDE may be less than TILE. A tile then also sorts the segment that reaches a little past its end.
inline constexpr std::string_view merge_passes_source = R"(
HELPER bool cleat_gives_up(cleat_args args) { return SEGMENTS && *cleat_counter(args, cleat_disordered) != 0; }

// Returns the segment that crosses the tile's start, or an empty span.
HELPER cleat_span cleat_segment_across(cleat_args args, INDEX tile) {
    if (!SEGMENTS || cleat_gives_up(args))
        return (cleat_span){0, SEGMENTS ? 0 : args->n};
    return (cleat_span){cleat_crossings(args)[2 * tile], cleat_crossings(args)[2 * tile + 1]};
}

HELPER uint cleat_passes(cleat_span segment) {
    const INDEX first = segment.begin / STRIDE;
    return segment.end - first * STRIDE <= TILE ? 0 : 32 - clz((uint)((segment.end - 1) / STRIDE - first));
}

HELPER bool cleat_takes_part(cleat_span segment, uint pass) { return pass < cleat_passes(segment); }

// Returns the parts of the segment that the pass merges into this tile.
HELPER cleat_pair cleat_pair_at(cleat_args args, cleat_span segment, INDEX tile, uint pass) {
    const INDEX width = (INDEX)STRIDE << pass;
    const INDEX start = (tile - ((tile - segment.begin / STRIDE) & (((INDEX)2 << pass) - 1))) * STRIDE;
    const INDEX begin = max(start, segment.begin), end = min(start + 2 * width, segment.end);
    return (cleat_pair){begin, clamp(start + width, begin, end), end, (cleat_passes(segment) - pass) % 2};
}

HELPER KEY cleat_key(cleat_args args, cleat_pair pair, bool is_second, INDEX k) {
    return (pair.is_spare ? args->spare_keys : args->keys)[(is_second ? pair.middle : pair.begin) + k];
}

HELPER void cleat_put_key(cleat_args args, bool to_spare, INDEX place, KEY key) {
    (to_spare ? args->spare_keys : args->keys)[place] = key;
}

#if HAS_VALUES
HELPER VALUE cleat_value(cleat_args args, cleat_pair pair, bool is_second, INDEX k, INDEX place) {
    return (pair.is_spare ? args->spare_values : args->values)[(is_second ? pair.middle : pair.begin) + k];
}

HELPER void cleat_put_value(cleat_args args, bool to_spare, INDEX place, VALUE value) {
    (to_spare ? args->spare_values : args->values)[place] = value;
}
#endif
)";

/// Fills in the table for `segmented_sort`. The table must be all zeros.
inline constexpr std::string_view mark_segments_source = R"(
KERNEL cleat_mark_segments(PARAMETERS, INDEX each) {
    const cleat_arguments args = {ARGUMENTS};
    const cleat_span own = cleat_span_from(cleat_group() * each, each, args.segments);
    for (INDEX s = own.begin + ID; s < own.end; s += GROUP) {
        if (cleat_decreases(&args, s + 1))
            atomic_or(cleat_counter(&args, cleat_disordered), 1U);
        const cleat_segment segment = cleat_segment_at(&args, s);
        if (!segment.is_valid)
            cleat_report_segment(&args, s);
        const INDEX begin = segment.span.begin, end = segment.span.end;
        if (end - begin < 2)
            continue;
        atomic_or(cleat_edges(&args) + (begin + 1) / 32, 1U << (begin + 1) % 32);
        atomic_or(cleat_edges(&args) + end / 32, 1U << end % 32);
        if (cleat_passes(segment.span) != 0)
            atomic_max(cleat_counter(&args, cleat_most_passes), cleat_passes(segment.span));
        for (INDEX tile = begin / STRIDE + 1; tile * STRIDE < end; ++tile) {
            cleat_crossings(&args)[2 * tile] = begin;
            cleat_crossings(&args)[2 * tile + 1] = end;
        }
    }
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
