/// \file
/// The kernels of `segmented_reduce`.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Reads the bounds of segment s from `offsets`. A segment that is out of range, or ends before it begins, is not
/// `valid`, and REPORT_SEGMENT reports its first bad offset.
inline constexpr std::string_view segment_source = R"(
#define OPEN_SEGMENT(s)                                                                                          \
    const bool valid = (s) < segments && WITHIN(offsets[s], (OFFSET)n + 1) &&                                    \
                       WITHIN(offsets[(s) + 1], (OFFSET)n + 1) && offsets[s] <= offsets[(s) + 1];                \
    const INDEX begin = valid ? offsets[s] : 0;                                                                  \
    const INDEX end = valid ? offsets[(s) + 1] : 0;
#define REPORT_SEGMENT(s) REPORT(offsets, WITHIN(offsets[s], (OFFSET)n + 1) ? (s) + 1 : (s))
)";

/// A team of `lanes` work-items sums a short segment, and a whole group sums a long segment. Each chunk that lies
/// wholly inside a segment is summed beforehand by its own group, so that even one huge segment keeps the device busy.
/// No barrier is under a condition, which PoCL would miscompile.
inline constexpr std::string_view reduce_segments_source = R"(
KERNEL cleat_sum_inner(PARAMETERS, INDEX segments, INDEX chunk, global uchar* sums, global uchar* summed) {
    OPEN_SLOTS
    local uint choice;
    OPEN
    const INDEX first = get_group_id(0) * chunk;
    // Searches for the last segment that begins no later than the chunk. Each step divides the candidates by WAYS.
    #define WAYS (GROUP == 1 ? 2 : GROUP)
    INDEX s = 0;
    for (INDEX left = segments; left > 1;) {
        left = DIVIDE_UP(left, WAYS);
        if (ID == 0)
            choice = 0;
        SYNC();
        const uint way = GROUP == 1 ? 1 : ID;
        if (s + way * left < segments && WITHIN(offsets[s + way * left], (OFFSET)first + 1))
            atomic_max(&choice, way);
        SYNC();
        s += choice * left;
        SYNC();
    }
    OPEN_SEGMENT(s)
    const bool inside = begin <= first && first + chunk <= end;
    if (ID == 0)
        summed[get_group_id(0)] = inside;
    if (!inside)
        return;
    const cleat_sum total = cleat_sum_span(PASS, slots, first, first + chunk);
    if (ID == 0)
        AT(cleat_sum, sums, 0)[get_group_id(0)] = total;
}

HELPER void cleat_reduce_segment(PARAMETERS, INDEX segments, INDEX chunk, global const uchar* sums,
                                 global const uchar* summed, local cleat_sum* slots, local uint* missing, INDEX s) {
    OPEN
    OPEN_SEGMENT(s)
    // If the offsets are out of order, the search may have found the wrong segment.
    const INDEX from = DIVIDE_UP(begin, chunk), to = chunk < n ? end / chunk : 0;
    if (ID == 0)
        *missing = 0;
    SYNC();
    for (INDEX number = from + ID; number < to; number += GROUP)
        if (!summed[number])
            atomic_or(missing, 1U);
    SYNC();
    const uint inner = from < to && !*missing ? to - from : 0;
    const V middle = cleat_combine_sums(PASS, slots, AT(const cleat_sum, sums, 0) + from, inner).value;
    V total = initial;
    for (uint side = 0; side <= (inner != 0); ++side) {
        const INDEX low = side == 0 ? begin : to * chunk, high = side == 0 && inner != 0 ? from * chunk : end;
        const V part = cleat_sum_span(PASS, slots, low, high).value;
        if (side != 0)
            total = OPERATION(total, middle);
        if (low < high)
            total = OPERATION(total, part);
    }
    if (valid && ID == 0)
        out[s] = OUT_PUT(total);
    SYNC();
}

KERNEL cleat_reduce_segments(PARAMETERS, INDEX segments, INDEX chunk, global const uchar* sums,
                             global const uchar* summed, INDEX each) {
    OPEN_SLOTS
    local uint missing;
    const INDEX first = get_group_id(0) * each;
#if GROUP == 1
    OPEN
    for (INDEX s = first; s < min(first + each, segments); ++s) {
        OPEN_SEGMENT(s)
        if (end - begin >= TILE) {
            cleat_reduce_segment(PASS, segments, chunk, sums, summed, slots, &missing, s);
        } else if (valid) {
            V total = initial;
            for (INDEX i = begin; i < end; ++i)
                total = OPERATION(total, VALUE(x[i], , i));
            out[s] = OUT_PUT(total);
        } else {
            REPORT_SEGMENT(s)
        }
    }
#else
    local V parts[GROUP];
    local uint long_ones[GROUP];
    local uint long_count;
    OPEN
    if (ID == 0)
        long_count = 0;
    SYNC();
    const uint lanes = GROUP / each;
    const uint lane = ID & (lanes - 1);
    const uint team = ID / lanes;
    OPEN_SEGMENT(first + team)
    if (!valid && lane == 0 && first + team < segments)
        REPORT_SEGMENT(first + team)
    const bool is_long = each == 1 || end - begin > 64 * lanes;
    const uint length = is_long ? 0 : end - begin;
#if COMMUTATIVE
    const uint active = min(length, lanes);
    const uint from = lane, to = length, stride = lanes;
#else
    const uint share = max(DIVIDE_UP(length, lanes), 1U);
    const uint active = DIVIDE_UP(length, share);
    const uint from = lane * share, to = min(from + share, length), stride = 1;
#endif
    if (lane < active) {
        V sum = VALUE(x[begin + from], , begin + from);
        // All the loads of a batch are in flight at once.
        #define BATCH (sizeof(X) <= 16 ? 8 : 1)
        for (uint at = from + stride; at < to; at += BATCH * stride) {
            X batch[BATCH];
            UNROLLED for (uint k = 0; k < BATCH; ++k)
                batch[k] = x[begin + min(at + k * stride, to - 1)];
            UNROLLED for (uint k = 0; k < BATCH; ++k)
                if (at + k * stride < to)
                    sum = OPERATION(sum, VALUE(batch[k], , begin + at + k * stride));
        }
        parts[ID] = sum;
    }
    if (is_long && lane == 0)
        long_ones[atomic_inc(&long_count)] = team;
    SYNC();
    if (valid && !is_long && lane == 0) {
        V total = initial;
        _Pragma("unroll 8") for (uint k = 0; k < active; ++k)
            total = OPERATION(total, parts[ID + k]);
        out[first + team] = OUT_PUT(total);
    }
    SYNC();
    for (uint k = 0; k < long_count; ++k)
        cleat_reduce_segment(PASS, segments, chunk, sums, summed, slots, &missing, first + long_ones[k]);
#endif
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
