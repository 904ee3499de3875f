/// \file
/// What the kernels of `merge` and of the merge sort share, and their form for a CPU.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// A sort first sorts each tile. Each pass then merges pairs of runs from `x` to its spare copy or back, and each group
/// writes one tile of the output. A segment takes part until one run holds the whole segment. It begins in whichever
/// copy lets it end in `x`. A plain sort has one segment. A plain `merge` is one pass, and its `pass` argument is the
/// length of the first input.
///
/// A comparison that is not a strict order can make the searches contradict each other. Every step checks for a
/// contradiction, and then leaves the elements in their present order, so that no element is lost.
///
/// The table holds two flags, the number of tiles that each of eight passes has merged, each tile's split, the segment
/// that crosses each tile's start, and one bit at the second element and at the end of each segment.
inline constexpr std::string_view merge_source = R"(
typedef struct { INDEX begin, end; } cleat_span;

#define MERGE PARAMETERS, global uchar* table, global uchar* spare_x, global uchar* spare_y, INDEX pass
#define PASS_MERGE PASS, table, spare_x, spare_y, pass
#define TILES DIVIDE_UP(n, TILE)
#define CONTRADICTED AT(uint, table, 0)
#define DISORDERED AT(uint, table, 4)
#define MERGED AT(volatile uint, table, 8)
#define SPLITS AT(INDEX, table, 40)
#define SPANS AT(cleat_span, SPLITS + TILES + 1, 0)
#define EDGES AT(uint, SPLITS + (size_t)3 * (TILES + 1), 0) // Mesa 22 would miscompile a cast of SPANS
#define KEYS(spared) ((spared) ? AT(X, spare_x, 0) : x)
#define VALUES(spared) ((spared) ? AT(Y, spare_y, 0) : y)

#if SEGMENTS
#define GIVES_UP (*DISORDERED != 0)
#define ACROSS(tile) (GIVES_UP ? (cleat_span){0, 0} : SPANS[tile])
#else
#define GIVES_UP false
#define ACROSS(tile) ((cleat_span){0, n})
#endif

#if SORTS
HELPER uint cleat_passes(cleat_span segment) {
    return 32 - clz((uint)(segment.end == 0 ? 0 : (segment.end - 1) / TILE - segment.begin / TILE));
}
#define TAKES_PART(segment) (pass < cleat_passes(segment))
// Declares `a` and `b`: the parts of the segment in the two runs that are merged into this tile.
#define OPEN_PAIR(segment, tile)                                                                 \
    const INDEX width = (INDEX)TILE << pass;                                                     \
    const INDEX start = ((tile) - (((tile) - segment.begin / TILE) & (((INDEX)2 << pass) - 1))) * TILE; \
    const INDEX begin = max(start, segment.begin);                                               \
    const INDEX end = min(start + 2 * width, segment.end);                                       \
    const INDEX in_a = clamp(start + width, begin, end) - begin;                                 \
    const bool spared = (cleat_passes(segment) - pass) % 2 != 0;                                 \
    global const X* a = KEYS(spared) + begin;                                                    \
    global const X* b = a + in_a;                                                                \
    global X* merged = KEYS(!spared);
#else
#define TAKES_PART(segment) true
#define OPEN_PAIR(segment, tile)                                                                 \
    const INDEX begin = 0, end = n, in_a = pass;                                                 \
    global const X* a = x;                                                                       \
    global const X* b = second;                                                                  \
    global X* merged = out;
#endif

// For the start of each of `count` tiles, and for the end of the last, finds how many elements of `a` come before.
HELPER void cleat_find_splits(MERGE, INDEX first, uint count, local INDEX* splits, local uint* contradicted) {
    OPEN
    if (ID == 0)
        *contradicted = 0;
    for (uint k = ID; k <= count; k += GROUP) {
        const INDEX tile = first + k;
        const cleat_span segment = ACROSS(tile);
        INDEX low = 0;
        if (tile < TILES && TAKES_PART(segment)) {
            OPEN_PAIR(segment, tile)
            const INDEX before = tile * TILE - begin;
            INDEX high = min(before, in_a);
            low = before - min(before, end - begin - in_a);
            SEARCH(INDEX, low, high, probe, LESS(b[before - 1 - probe], a[probe]))
        }
        splits[k] = low;
    }
    SYNC();
    for (uint k = ID; k < count; k += GROUP) {
        const INDEX tile = first + k;
        const cleat_span segment = ACROSS(tile);
        if (TAKES_PART(segment)) {
            OPEN_PAIR(segment, tile)
            if ((tile + 1) * TILE < end && splits[k + 1] - splits[k] > TILE)
                atomic_or(contradicted, 1U);
        }
    }
    SYNC();
}

KERNEL cleat_split(MERGE) {
    local INDEX splits[SPLITS_AT_ONCE + 1];
    local uint contradicted;
    const INDEX first = get_group_id(0) * SPLITS_AT_ONCE;
    const uint count = min(TILES - first, (INDEX)SPLITS_AT_ONCE);
    cleat_find_splits(PASS_MERGE, first, count, splits, &contradicted);
    for (uint k = ID; k < count; k += GROUP)
        SPLITS[first + k] = splits[k];
    if (ID == 0 && contradicted)
        atomic_or(CONTRADICTED, 1U);
}

// Of the segments that take part, a tile holds at most the end of one and the start of another. Such a piece has
// `count` elements starting at `low`. `from_a` of those elements come from `a`, starting at its element `skipped`.
#define FOR_PIECES(segment)                                                                      \
    for (uint side = 0; side <= SEGMENTS; ++side)                                                \
        if (segment = ACROSS(tile + side), TAKES_PART(segment) && (side == 0 || segment.begin >= tile * TILE))
#define OPEN_PIECE(split, next_split, contradicted)                                              \
    const INDEX low = max(tile * TILE, begin);                                                   \
    const INDEX high = min((tile + 1) * TILE, end);                                              \
    const uint count = high - low;                                                               \
    const INDEX skipped = (contradicted) || low == begin ? min(low - begin, in_a) : (split);     \
    const uint from_a = ((contradicted) || high == end ? min(high - begin, in_a) : (next_split)) - skipped;

#if SEGMENTS
KERNEL cleat_mark_segments(MERGE) {
    OPEN
    const INDEX segments = pass;
    const INDEX each = DIVIDE_UP(segments, (INDEX)get_num_groups(0));
    const INDEX first = get_group_id(0) * each;
    for (INDEX s = first + ID; s < min(first + each, segments); s += GROUP) {
        // Segments can overlap only if the offsets that are in range decrease somewhere.
        INDEX earlier = s + 1;
        if (WITHIN(offsets[s + 1], (OFFSET)n + 1))
            while (earlier != 0 && !WITHIN(offsets[earlier - 1], (OFFSET)n + 1))
                --earlier;
        else
            earlier = 0;
        if (earlier != 0 && offsets[earlier - 1] > offsets[s + 1])
            atomic_or(DISORDERED, 1U);
        OPEN_SEGMENT(s)
        if (!valid)
            REPORT_SEGMENT(s)
        if (end - begin < 2)
            continue;
        atomic_or(EDGES + (begin + 1) / 32, 1U << (begin + 1) % 32);
        atomic_or(EDGES + end / 32, 1U << end % 32);
        for (INDEX tile = begin / TILE + 1; tile * TILE < end; ++tile)
            SPANS[tile] = (cleat_span){begin, end};
    }
}
#endif

#if GROUP == 1

// Merges `from_a` elements of `a` with `b`. The keys' values are in `y_a` and `y_b`.
#ifdef Y
#define WITH_VALUES(statement) statement
#else
#define WITH_VALUES(statement)
#endif
#define MERGE_RUNS(to, a, b, from_a, count, y_to, y_a, y_b) {                                    \
        const size_t from_b = (count) - (from_a);                                                \
        size_t i = 0, j = 0;                                                                     \
        while (i < (from_a) && j < from_b) {                                                     \
            const bool later = LESS((b)[j], (a)[i]);                                             \
            (to)[i + j] = *(later ? (b) + j : (a) + i);                                          \
            WITH_VALUES((y_to)[i + j] = *(later ? (y_b) + j : (y_a) + i));                       \
            j += later;                                                                          \
            i += !later;                                                                         \
        }                                                                                        \
        for (; i < (from_a); ++i) {                                                              \
            (to)[i + j] = (a)[i];                                                                \
            WITH_VALUES((y_to)[i + j] = (y_a)[i]);                                               \
        }                                                                                        \
        for (; j < from_b; ++j) {                                                                \
            (to)[i + j] = (b)[j];                                                                \
            WITH_VALUES((y_to)[i + j] = (y_b)[j]);                                               \
        }                                                                                        \
    }

KERNEL cleat_merge_tiles(MERGE, INDEX searched) {
    OPEN
    const INDEX tile = get_group_id(0);
    cleat_span segment;
    FOR_PIECES(segment) {
        OPEN_PAIR(segment, tile)
        OPEN_PIECE(SPLITS[tile], SPLITS[tile + 1], searched && *CONTRADICTED)
        MERGE_RUNS(merged + low, a + skipped, b + (low - begin - skipped), from_a, count, VALUES(!spared) + low,
                   VALUES(spared) + begin + skipped, VALUES(spared) + low + in_a - skipped)
    }
}

#if SORTS
HELPER void cleat_sort_piece(MERGE, INDEX begin, INDEX end, bool ends_spared) {
    OPEN
    bool spared = ends_spared;
    for (INDEX width = 2; width < end - begin; width *= 2)
        spared = !spared;
    for (INDEX i = begin; i < end; i += 2) {
        const INDEX other = min(i + 1, end - 1);
        const bool swaps = other != i && LESS(x[other], x[i]);
        const X keys[2] = {x[swaps ? other : i], x[swaps ? i : other]};
        KEYS(spared)[i] = keys[0];
        KEYS(spared)[other] = keys[1];
#ifdef Y
        const Y values[2] = {y[swaps ? other : i], y[swaps ? i : other]};
        VALUES(spared)[i] = values[0];
        VALUES(spared)[other] = values[1];
#endif
    }
    for (INDEX width = 2; width < end - begin; width *= 2, spared = !spared) {
        for (INDEX at = begin; at < end; at += 2 * width) {
            const INDEX count = min(end - at, 2 * width);
            const INDEX from_a = min(count, width);
            MERGE_RUNS(KEYS(!spared) + at, KEYS(spared) + at, KEYS(spared) + at + from_a, from_a, count,
                       VALUES(!spared) + at, VALUES(spared) + at, VALUES(spared) + at + from_a)
        }
    }
}

KERNEL cleat_sort_tiles(MERGE) {
    if (GIVES_UP)
        return;
    const INDEX tile = get_group_id(0);
    const INDEX end = min((tile + 1) * TILE, n);
    const cleat_span head = ACROSS(tile), tail = ACROSS(tile + 1);
    bool joined = head.end != 0;
    for (INDEX begin = tile * TILE, i = SEGMENTS ? begin + 1 : end; i <= end; ++i) {
        if (i != end && (EDGES[i / 32] >> i % 32 & 1) == 0)
            continue;
        const bool in_head = begin < head.end;
        if (joined)
            cleat_sort_piece(PASS_MERGE, begin, i, in_head ? cleat_passes(head) % 2 :
                                                   i == end && begin >= tail.begin && cleat_passes(tail) % 2);
        begin = i - 1;
        joined = !joined;
    }
    // The tile may hold only the first element of a segment.
    if (tail.end != 0 && tail.begin == end - 1)
        cleat_sort_piece(PASS_MERGE, end - 1, end, cleat_passes(tail) % 2);
}
#endif

#endif
)";

} // namespace cleat::inline CLEAT_ABI::detail
