/// \file
/// Sums over a work-group, and the kernels that sum chunks. They are all of a reduction, and the first half of a scan.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// With FLAGS, a sum counts the elements for which FLAG(x, previous, i) is true. With SUMS, a sum holds the elements'
/// VALUEs of type V, combined by the OPERATION. With both, the combined value restarts at each flag.
///
/// An operation has no known identity, so kernels never pad. They keep track of which sums hold any elements.
inline constexpr std::string_view group_source = R"(
typedef struct {
#if FLAGS
    INDEX count;
#endif
#if SUMS
    V value;
#endif
} cleat_sum;

HELPER cleat_sum cleat_join(PARAMETERS, cleat_sum a, cleat_sum b) {
    OPEN
#if FLAGS && SUMS
    if (b.count == 0)
#endif
#if SUMS
        b.value = OPERATION(a.value, b.value);
#endif
#if FLAGS
    b.count += a.count;
#endif
    return b;
}
#define JOIN(a, b) cleat_join(PASS, a, b)

// cleat_scan_group returns the sum over the earlier work-items, which is undefined for the first work-item, and sets
// the total. Only the first `active` work-items contribute, and `active` must be at least 1.
#if GROUP == 1

#define OPEN_SLOTS local cleat_sum* slots = 0;

HELPER cleat_sum cleat_scan_group(PARAMETERS, local cleat_sum* slots, cleat_sum own, uint active, cleat_sum* total) {
    return *total = own;
}

#elif WARPS

#define OPEN_SLOTS local cleat_sum slots[GROUP / 32];

HELPER cleat_sum cleat_from_below(cleat_sum own, uint lanes) {
    union { uint words[DIVIDE_UP(sizeof(cleat_sum), 4)]; cleat_sum sum; } both = {{0}};
    both.sum = own;
    UNROLLED for (uint k = 0; k < DIVIDE_UP(sizeof(cleat_sum), 4); ++k) {
        uint word;
        __asm__ volatile("shfl.sync.up.b32 %0, %1, %2, 0, 0xffffffff;" : "=r"(word) : "r"(both.words[k]), "r"(lanes));
        both.words[k] = word;
    }
    return both.sum;
}

HELPER cleat_sum cleat_scan_group(PARAMETERS, local cleat_sum* slots, cleat_sum own, uint active, cleat_sum* total) {
    const uint lane = ID % 32;
    UNROLLED for (uint step = 1; step < 32; step *= 2) {
        const cleat_sum below = cleat_from_below(own, step);
        if (lane >= step && ID < active)
            own = JOIN(below, own);
    }
    if (ID == min(ID | 31, active - 1))
        slots[ID / 32] = own;
    cleat_sum before = cleat_from_below(own, 1);
    SYNC();
    cleat_sum all = slots[0];
    cleat_sum lower = all;
    UNROLLED for (uint warp = 1; warp < GROUP / 32; ++warp) {
        if (warp == ID / 32)
            lower = all;
        if (warp * 32 < active)
            all = JOIN(all, slots[warp]);
    }
    SYNC();
    if (ID >= 32 && ID < active)
        before = lane == 0 ? lower : JOIN(lower, before);
    *total = all;
    return before;
}

#else

#define OPEN_SLOTS local cleat_sum slots[2 * GROUP];

HELPER cleat_sum cleat_scan_group(PARAMETERS, local cleat_sum* slots, cleat_sum own, uint active, cleat_sum* total) {
    uint side = 0;
    UNROLLED for (uint step = 1; step < GROUP; step *= 4) {
        slots[side + ID] = own;
        SYNC();
        UNROLLED for (uint back = step; back < 4 * step; back += step)
            if (back <= ID && ID < active)
                own = JOIN(slots[side + ID - back], own);
        side ^= GROUP;
    }
    slots[side + ID] = own;
    SYNC();
    own = slots[side + max(ID, 1U) - 1];
    *total = slots[side + active - 1];
    SYNC();
    return own;
}

#endif

#if FLAGS && !SUMS
// Returns the sum of the counts of the earlier work-items.
HELPER INDEX cleat_count_before(PARAMETERS, local cleat_sum* slots, INDEX count) {
    cleat_sum sum = {count};
    const cleat_sum before = cleat_scan_group(PASS, slots, sum, GROUP, &sum);
    return ID == 0 ? 0 : before.count;
}
#endif
)";

/// Sums are formed tile by tile, which keeps floating-point error far below that of one running sum.
inline constexpr std::string_view span_source = R"(
// Combines the sums of `count` chunks. The result is BLANK if `count` is 0.
HELPER cleat_sum cleat_combine_sums(PARAMETERS, local cleat_sum* slots, global const cleat_sum* sums, uint count) {
    const uint each = max(DIVIDE_UP(count, GROUP), 1U);
    const uint first = ID * each;
    cleat_sum sum = BLANK(cleat_sum);
    if (first < count)
        sum = sums[first];
    for (uint i = first + 1; i < min(first + each, count); ++i)
        sum = JOIN(sum, sums[i]);
    cleat_scan_group(PASS, slots, sum, max(DIVIDE_UP(count, each), 1U), &sum);
    return sum;
}

// cleat_sum_span sums the elements from `begin` to `end`. The result is BLANK if there are no elements.
#if GROUP == 1

HELPER cleat_sum cleat_item(PARAMETERS, INDEX i) {
    OPEN
    cleat_sum item;
#if FLAGS
    item.count = FLAG(x[i], x[i - 1], i);
#endif
#if SUMS
    item.value = VALUE(x[i], y[i], i);
#endif
    return item;
}
#define ITEM(i) cleat_item(PASS, i)

HELPER cleat_sum cleat_sum_span(PARAMETERS, local cleat_sum* slots, INDEX begin, INDEX end) {
    cleat_sum total = BLANK(cleat_sum);
#if FLAGS && SUMS
    // Only the values of the last run of keys contribute to the sum.
    OPEN
    INDEX flagged = begin == 0 && end != 0;
    for (size_t i = max(begin, (INDEX)1); i < end; ++i)
        flagged += FLAG(x[i], x[i - 1], i);
    INDEX last = flagged != 0 ? end - 1 : begin;
    while (last != begin && !FLAG(x[last], x[last - 1], last))
        --last;
    begin = last;
#endif
    size_t at = begin;
#if STREAMED
    // A core fetches several distant runs faster than one, and lanes that do not depend on each other vectorise.
    OPEN
    #define STREAMS 4
    #define LANES 16
    #define STREAM(i) VALUE(x[i], y[i], i)
    const size_t part = (end - begin) / (STREAMS * TILE) * TILE;
    for (size_t first = begin; first < begin + part; first += TILE) {
        V lanes[LANES];
        for (size_t step = 0; step < TILE; step += LANES) {
            UNROLLED for (size_t lane = 0; lane < LANES; ++lane) {
                V sum = STREAM(first + step + lane);
                UNROLLED for (size_t stream = 1; stream < STREAMS; ++stream)
                    sum = OPERATION(sum, STREAM(first + step + stream * part + lane));
                lanes[lane] = step == 0 ? sum : OPERATION(lanes[lane], sum);
            }
        }
        V sum = lanes[0];
        for (uint lane = 1; lane < LANES; ++lane)
            sum = OPERATION(sum, lanes[lane]);
        total.value = first == begin ? sum : OPERATION(total.value, sum);
    }
    at += STREAMS * part;
#endif
    for (; at < end; at += TILE) {
        const INDEX stop = min((INDEX)at + TILE, end);
#ifdef SKIPS
        if (at != begin && SKIPS(total, at, stop))
            continue;
#endif
        cleat_sum sum = ITEM(at);
        for (INDEX i = at + 1; i < stop; ++i)
            sum = JOIN(sum, ITEM(i));
        total = at == begin ? sum : JOIN(total, sum);
    }
#if FLAGS && SUMS
    total.count = flagged;
#endif
    return total;
}

#else

// These macros set `own` to the sum of a work-item's run. `marks` gets a bit for each flag, and `values` gets the
// running sums within the run.
#if FLAGS
#define MARK_RUN                                                                                                  \
    FOR_RUN(k, marks |= (uint)FLAG(xs[k], (k == 0 ? x[first - 1] : xs[max(k, 1U) - 1]), first + k) << k)          \
    own.count = popcount(marks);
#else
#define MARK_RUN
#endif
#if SUMS
#define SUM_VALUES                                                                                                \
    V values[ITEMS];                                                                                              \
    FOR_RUN(k, const V value = VALUE(xs[k], ys[k], first + k);                                                    \
               values[k] = own.value = k == 0 || (marks >> k & 1) ? value : OPERATION(own.value, value))
#else
#define SUM_VALUES
#endif
#define SUM_RUN                          \
    cleat_sum own = BLANK(cleat_sum);    \
    uint marks = 0;                      \
    MARK_RUN                             \
    SUM_VALUES

HELPER cleat_sum cleat_sum_span(PARAMETERS, local cleat_sum* slots, INDEX begin, INDEX end) {
    OPEN
    aligned = aligned && begin % ITEMS == 0;
    cleat_sum total = BLANK(cleat_sum);
    for (INDEX at = begin; at < end; at += TILE) {
        OPEN_RUN
        SUM_RUN
#if !SUMS || (COMMUTATIVE && !FLAGS)
        if (have != 0)
            total = at == begin ? own : JOIN(total, own);
    }
    cleat_scan_group(PASS, slots, total, clamp(DIVIDE_UP(end - begin, ITEMS), (INDEX)1, (INDEX)GROUP), &total);
#else
        cleat_scan_group(PASS, slots, own, active, &own);
        total = at == begin ? own : JOIN(total, own);
    }
#endif
    return total;
}

#endif
)";

/// A reduction defines FINISH(total, any), which stores its result. A single chunk needs no second kernel.
inline constexpr std::string_view sum_chunks_source = R"(
#if !CHAINED
KERNEL cleat_sum_chunks(PARAMETERS, INDEX chunk, global uchar* sums) {
    OPEN_SLOTS
    OPEN
    // The chunks are summed last to first, so that a scan finds its first chunks still in the cache.
    const uint number = get_num_groups(0) - 1 - get_group_id(0);
    OPEN_CHUNK(number)
    const cleat_sum total = cleat_sum_span(PASS, slots, begin, end);
    if (ID != 0)
        return;
#ifdef FINISH
    if (get_num_groups(0) == 1) {
        FINISH(total, true);
        return;
    }
#endif
    AT(cleat_sum, sums, 0)[number] = total;
}

#ifdef FINISH
KERNEL cleat_finish(PARAMETERS, INDEX chunks, global const uchar* sums) {
    OPEN_SLOTS
    OPEN
    const cleat_sum total = cleat_combine_sums(PASS, slots, AT(const cleat_sum, sums, 0), chunks);
    if (ID == 0)
        FINISH(total, (chunks != 0));
}
#endif
#endif
)";

} // namespace cleat::inline CLEAT_ABI::detail
