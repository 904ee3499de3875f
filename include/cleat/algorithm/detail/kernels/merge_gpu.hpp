/// \file
/// The kernels of `merge` and of the merge sort on a GPU.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// A tile's keys are merged in local memory, where each work-item searches for the start of its ITEMS outputs. `order`
/// records where each key came from. With segments, `tags` counts the segment edges up to each place, and is odd where
/// an element is in the same segment as the element before.
inline constexpr std::string_view merge_gpu_source = R"(
#if GROUP > 1

typedef struct {
    X keys[TILE];
#ifdef Y
    ushort order[TILE];
#endif
    ushort starts[GROUP];
    uint contradicted;
} cleat_tile;

#ifdef Y
#define WITH_VALUES(statement) statement
#else
#define WITH_VALUES(statement)
#endif
#define JOINED(earlier, later) (!tagged || (tags[later] % 2 != 0 && tags[(earlier) + 1] == tags[later]))

// Merges [begin, middle) with [middle, end), the pair of sorted runs that holds this work-item's outputs.
HELPER void cleat_merge_runs(PARAMETERS, local cleat_tile* tile, bool tagged, local const ushort* tags, uint begin,
                             uint middle, uint end) {
    OPEN
    const uint first = ID * ITEMS;
    const bool moves = first < end && begin < middle && middle < end &&
                       (first < middle ? JOINED(min(first + ITEMS, middle) - 1, middle) : JOINED(middle - 1, first));
    X keys[ITEMS];
    WITH_VALUES(uint order[ITEMS]);
    uint start = min(first, middle);
    uint a = min(first + ITEMS, middle);
    if (moves) {
        uint high = start;
        start = max(first + middle, begin + end) - end;
        const uint mirror = first + middle - 1;
        SEARCH(uint, start, high, probe,
               JOINED(probe, mirror - probe) && LESS(tile->keys[mirror - probe], tile->keys[probe]))
        a = start;
        uint b = first + middle - start;
        X of_a = tile->keys[a];
        X of_b = tile->keys[min(b, end - 1)];
        FOR_ITEMS(k) {
            const bool later = b < end && (a >= middle || (JOINED(a, b) && LESS(of_b, of_a)));
            const uint source = min(later ? b : a, end - 1);
            keys[k] = later ? of_b : of_a;
            WITH_VALUES(order[k] = tile->order[source]);
            const X next = tile->keys[min(source + 1, end - 1)];
            of_a = later ? of_a : next;
            of_b = later ? next : of_b;
            a += !later;
            b += later;
        }
    }
    tile->starts[ID] = start;
    SYNC();
    if (first + ITEMS < end && tile->starts[ID + 1] != a)
        atomic_or(&tile->contradicted, 1U);
    if (moves) {
        FOR_ITEMS(k) if (first + k < end) {
            tile->keys[first + k] = keys[k];
            WITH_VALUES(tile->order[first + k] = order[k]);
        }
    }
    SYNC();
}

// In the next macros, KEY(slot) and VALUE(slot) give the key and the value that a place of the tile held at first.
#define LOAD_TILE(KEY) {                                                                        \
        X keys[ITEMS];                                                                          \
        FOR_PRESENT(k, ID, GROUP, keys[k] = KEY(ID + k * GROUP))                                \
        FOR_PRESENT(k, ID, GROUP, shared.keys[ID + k * GROUP] = keys[k];                        \
                                  WITH_VALUES(shared.order[ID + k * GROUP] = ID + k * GROUP))   \
        if (ID == 0)                                                                            \
            shared.contradicted = 0;                                                            \
        SYNC();                                                                                 \
    }
#define STORE_TILE(KEY, VALUE, KEY_TO, VALUE_TO) {                                              \
        if (shared.contradicted) {                                                              \
            for (uint slot = ID; slot < count; slot += GROUP) {                                 \
                shared.keys[slot] = KEY(slot);                                                  \
                WITH_VALUES(shared.order[slot] = slot);                                         \
            }                                                                                   \
        }                                                                                       \
        WITH_VALUES(Y values[ITEMS]);                                                           \
        WITH_VALUES(FOR_PRESENT(k, ID, GROUP, values[k] = VALUE(shared.order[ID + k * GROUP]))) \
        SYNC_GLOBAL();                                                                          \
        FOR_PRESENT(k, ID, GROUP, const uint slot = ID + k * GROUP;                             \
                                  KEY_TO(slot) = shared.keys[slot];                             \
                                  WITH_VALUES(VALUE_TO(slot) = values[k]))                      \
    }

// For a short input, no separate kernel has `searched` for the splits. If groups may wait for each other, one launch
// then runs all the passes, one after another.
#define FUSED (CHAINED && !searched)
#if WARPS
#define FENCE() __asm__ volatile("fence.acq_rel.gpu;" ::: "memory")
#else
#define FENCE()
#endif

KERNEL cleat_merge_tiles(MERGE, INDEX searched) {
    local cleat_tile shared;
    local INDEX splits[SPLITS_AT_ONCE + 1];
    local uint contradicted;
    OPEN
    INDEX tile = get_group_id(0);
    if (FUSED) {
        pass = tile / TILES;
        tile %= TILES;
    }
    cleat_span segment;
    FOR_PIECES(segment) {
        if (FUSED && pass != 0) {
            if (ID == 0) {
                while (MERGED[pass - 1] != TILES) {}
                FENCE();
            }
            SYNC_GLOBAL();
        }
        OPEN_PAIR(segment, tile)
        const INDEX first = begin / TILE;
        if (!searched)
            cleat_find_splits(PASS_MERGE, first, DIVIDE_UP(end, TILE) - first, splits, &contradicted);
        OPEN_PIECE(searched ? SPLITS[tile] : splits[tile - first],
                   searched ? SPLITS[tile + 1] : splits[tile - first + 1], searched ? *CONTRADICTED : contradicted)
        const INDEX skipped_b = low - begin - skipped;
        #define PIECE_KEY(slot) *((slot) < from_a ? a + skipped + (slot) : b + skipped_b + ((slot) - from_a))
        #define PIECE_VALUE(slot) \
            VALUES(spared)[begin + (slot) + ((slot) < from_a ? skipped : in_a + skipped_b - from_a)]
        #define MERGED_KEY(slot) (merged + low)[slot]
        #define MERGED_VALUE(slot) (VALUES(!spared) + low)[slot]
        LOAD_TILE(PIECE_KEY)
        cleat_merge_runs(PASS, &shared, false, 0, 0, from_a, count);
        STORE_TILE(PIECE_KEY, PIECE_VALUE, MERGED_KEY, MERGED_VALUE)
#if SEGMENTS
        SYNC();
#endif
    }
    if (FUSED) {
        SYNC_GLOBAL();
        if (ID == 0) {
            FENCE();
            atomic_inc(MERGED + pass);
        }
    }
}

#if SORTS
KERNEL cleat_sort_tiles(MERGE) {
    local cleat_tile shared;
    local ushort tags[SEGMENTS ? TILE : 1];
    OPEN
    const INDEX tile = get_group_id(0);
    const INDEX at = tile * TILE;
    const uint count = GIVES_UP ? 0 : min(n - at, (INDEX)TILE); // PoCL would miscompile a return
    const uint first = ID * ITEMS;
    const cleat_span head = ACROSS(tile), tail = ACROSS(tile + 1);
    const bool tagged = SEGMENTS;
    if (CHAINED && tile == 1 && ID < 8)
        MERGED[ID] = 0;
#if SEGMENTS
    OPEN_SLOTS
    uint edges = 0;
    FOR_ITEMS(k) if (first + k < count)
        edges |= (EDGES[(at + first + k) / 32] >> (at + first + k) % 32 & 1) << k;
    if (ID == 0)
        edges = (edges & ~1U) | (head.end != 0);
    const uint earlier = cleat_count_before(PASS, slots, popcount(edges));
    FOR_ITEMS(k) tags[first + k] = earlier + popcount(edges << (31 - k));
#endif
    #define TILE_KEY(slot) (x + at)[slot]
    #define TILE_VALUE(slot) (y + at)[slot]
    LOAD_TILE(TILE_KEY)

    // Each work-item sorts its run by swapping neighbours, which is stable.
    if (first < count) {
        X keys[ITEMS];
        WITH_VALUES(uint order[ITEMS]);
        uint swappable = 0;
        FOR_ITEMS(k) {
            keys[k] = shared.keys[min(first + k, count - 1)];
            WITH_VALUES(order[k] = first + k);
            swappable |= (uint)(first + k < count && (!tagged || tags[first + k] % 2 != 0)) << k;
        }
        FOR_ITEMS(turn) {
            UNROLLED for (uint k = 1 + turn % 2; k < ITEMS; k += 2) {
                const X left = keys[k - 1], right = keys[k];
                const bool swaps = (swappable >> k & 1) && LESS(right, left);
                keys[k - 1] = swaps ? right : left;
                keys[k] = swaps ? left : right;
#ifdef Y
                const uint source = order[k];
                order[k] = swaps ? order[k - 1] : source;
                order[k - 1] = swaps ? source : order[k - 1];
#endif
            }
        }
        FOR_ITEMS(k) if (first + k < count) {
            shared.keys[first + k] = keys[k];
            WITH_VALUES(shared.order[first + k] = order[k]);
        }
    }
    SYNC();
    for (uint runs = 1; runs * ITEMS < count; runs *= 2) {
        const uint begin = (ID & ~(2 * runs - 1)) * ITEMS;
        cleat_merge_runs(PASS, &shared, tagged, tags, begin, min(begin + runs * ITEMS, count),
                         min(begin + 2 * runs * ITEMS, count));
    }

    const bool head_spared = cleat_passes(head) % 2 != 0, tail_spared = cleat_passes(tail) % 2 != 0;
    #define IS_SPARED(slot) (!SEGMENTS || at + (slot) < head.end ? head_spared : at + (slot) >= tail.begin && tail_spared)
    #define SORTED_KEY(slot) (KEYS(IS_SPARED(slot)) + at)[slot]
    #define SORTED_VALUE(slot) (VALUES(IS_SPARED(slot)) + at)[slot]
    STORE_TILE(TILE_KEY, TILE_VALUE, SORTED_KEY, SORTED_VALUE)
}
#endif

#endif
)";

} // namespace cleat::inline CLEAT_ABI::detail
