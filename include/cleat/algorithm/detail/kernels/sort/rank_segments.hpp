/// \file
/// How an element of the rank sort finds its segment.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view one_segment_source = R"(
HELPER bool cleat_gives_up(cleat_args args) { return false; }
HELPER uint cleat_origin(cleat_span segment) { return 0; }
HELPER cleat_span cleat_segment_around(cleat_args args, uint place) { return (cleat_span){0, args->n}; }
)";

/// A first step copies the offsets to `starts`, where they can be searched. An offset that is out of range takes the
/// value of the next good offset. Each entry is twice the offset, plus 1 if no valid segment begins there. If the good
/// offsets decrease anywhere, the step stores its stamp in `disorder`, and nothing is sorted.
inline constexpr std::string_view segment_starts_source = R"(
// Returns the span of the segment that begins at the offset.
HELPER cleat_span cleat_copy_offset(cleat_args args, INDEX s) {
    const cleat_segment segment = cleat_segment_at(args, s);
    if (s < args->segments && !segment.is_valid)
        cleat_report_segment(args, s);
    if (s == args->segments || (s < args->segments && cleat_load_offsets(args, s) <= args->n)) {
        const uint start = min(cleat_load_offsets(args, s), (OFFSET)args->n);
        args->starts[s] = 2 * start + !segment.is_valid;
        _Pragma("unroll 1") while (s != 0 && cleat_load_offsets(args, s - 1) > args->n)
            args->starts[--s] = 2 * start + 1;
        if (s != 0 && cleat_load_offsets(args, s - 1) > start)
            atomic_xchg(args->disorder, (uint)args->disorder_stamp);
    }
    return segment.span;
}

HELPER bool cleat_gives_up(cleat_args args) { return *args->disorder == args->disorder_stamp; }
HELPER uint cleat_origin(cleat_span segment) { return segment.begin / TILE * TILE; }

// An element that is in no valid segment is a segment by itself.
HELPER cleat_span cleat_segment_around(cleat_args args, uint place) {
    uint s = 0;
    _Pragma("unroll 1") for (uint step = 1U << (31 - clz((uint)args->segments | 1)); step != 0; step /= 2)
        s += s + step < args->segments && args->starts[s + step] / 2 <= place ? step : 0;
    const uint begin = args->starts[s], end = args->starts[min(s + 1, (uint)args->segments)] / 2;
    return begin % 2 == 0 && begin / 2 <= place && place < end ? (cleat_span){begin / 2, end}
                                                               : (cleat_span){place, place + 1};
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
