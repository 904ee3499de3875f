/// \file
/// Reads the bounds of a segment from the input `offsets`.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// A segment that is out of range, or ends before it begins, is not valid and has no elements.
inline constexpr std::string_view segment_source = R"(
typedef struct { cleat_span span; uint is_valid; } cleat_segment;

HELPER cleat_segment cleat_segment_at(cleat_args args, INDEX s) {
    if (s >= args->segments)
        return (cleat_segment){{0, 0}, false};
    const OFFSET begin = cleat_load_offsets(args, s), end = cleat_load_offsets(args, s + 1);
    const bool is_valid = begin <= end && end <= args->n;
    return (cleat_segment){{is_valid ? begin : 0, is_valid ? end : 0}, is_valid};
}

// Segments can overlap only if the offsets that are in range decrease somewhere.
HELPER bool cleat_decreases(cleat_args args, INDEX place) {
    const OFFSET offset = cleat_load_offsets(args, place);
    for (INDEX earlier = place; offset <= args->n && earlier != 0; --earlier)
        if (cleat_load_offsets(args, earlier - 1) <= args->n)
            return cleat_load_offsets(args, earlier - 1) > offset;
    return false;
}

// Reports the first bad offset of a segment that is not valid.
HELPER void cleat_report_segment(cleat_args args, INDEX s) {
    const INDEX place = cleat_load_offsets(args, s) <= args->n ? s + 1 : s;
    cleat_report(args, 0, place, cleat_load_offsets(args, place));
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
