/// \file
/// How a GPU merges a piece: a block load, a merge in local memory, and a block store.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Each work-item searches for the start of its ITEMS outputs, and then merges them. If HAS_ORDER is set, `order`
/// records where each key came from.
inline constexpr std::string_view merge_gpu_source = R"(
typedef struct {
    KEY keys[TILE];
#if HAS_ORDER
    ushort order[TILE];
#endif
    ushort starts[GROUP];
    uint is_contradicted;
} cleat_tile;

// Says which copy each place goes to. The places between the head and the tail go to the range itself.
typedef struct { INDEX head_end, tail_begin; uint head_is_spare, tail_is_spare; } cleat_target;

HELPER bool cleat_to_spare(cleat_target target, INDEX place) {
    return !SEGMENTS || place < target.head_end ? target.head_is_spare
                                                : place >= target.tail_begin && target.tail_is_spare;
}

// Returns the position, in its own sequence, of the element that a slot of the tile holds at first.
HELPER INDEX cleat_source(cleat_pair pair, cleat_piece piece, uint slot) {
    return slot +
           (slot < piece.from_first ? piece.skipped : piece.place - pair.begin - piece.skipped - piece.from_first);
}

HELPER KEY cleat_source_key(cleat_args args, cleat_pair pair, cleat_piece piece, uint slot) {
    return cleat_key(args, pair, slot >= piece.from_first, cleat_source(pair, piece, slot));
}

HELPER void cleat_load_piece(cleat_args args, local cleat_tile* tile, cleat_pair pair, cleat_piece piece) {
    KEY keys[ITEMS];
    if (!SEGMENTS || piece.count != 0)
        UNROLLED for (uint k = 0; k < ITEMS; ++k)
            keys[k] = cleat_source_key(args, pair, piece, min(ID + k * GROUP, piece.count - 1));
    UNROLLED for (uint k = 0; k < ITEMS; ++k) {
        tile->keys[ID + k * GROUP] = keys[k];
#if HAS_ORDER
        tile->order[ID + k * GROUP] = ID + k * GROUP;
#endif
    }
    if (ID == 0)
        tile->is_contradicted = 0;
    cleat_sync();
}

// Merges [begin, middle) with [middle, end), the pair of sorted sequences that holds this work-item's outputs. Only the
// elements from `low` up to `high`, which are the segment that crosses the middle, may pass each other.
HELPER void cleat_merge_in_tile(cleat_args args, local cleat_tile* tile, uint begin, uint middle, uint end, uint low,
                                uint high) {
    const uint first = ID * ITEMS;
    uint start = min(first, middle), a = min(first + ITEMS, middle);
    const bool moves = low < middle && middle < high && first + ITEMS > low && first < high;
    KEY keys[ITEMS];
    uint order[ITEMS];
    if (moves) {
        const uint mirror = first + middle - 1;
        uint limit = start;
        start = max(first + middle, begin + end) - end;
        while (start < limit) {
            const uint probe = (start + limit) / 2;
            const bool is_past = (!SEGMENTS || (probe >= low && mirror - probe < high)) &&
                                 cleat_less(args, tile->keys[mirror - probe], tile->keys[probe]);
            limit = is_past ? probe : limit;
            start = is_past ? start : probe + 1;
        }
        a = start;
        uint b = first + middle - start;
        KEY of_a = tile->keys[a], of_b = tile->keys[min(b, end - 1)];
        UNROLLED for (uint k = 0; k < ITEMS; ++k) {
            const bool takes_b = a >= middle || (b < high && (!SEGMENTS || a >= low) && cleat_less(args, of_b, of_a));
            const uint source = min(takes_b ? b : a, end - 1);
            keys[k] = takes_b ? of_b : of_a;
#if HAS_ORDER
            order[k] = tile->order[source];
#endif
            const KEY next = tile->keys[min(source + 1, end - 1)];
            of_a = takes_b ? of_a : next;
            of_b = takes_b ? next : of_b;
            a += !takes_b;
            b += takes_b;
        }
    }
    tile->starts[ID] = start;
    cleat_sync();
    if (first + ITEMS < end && tile->starts[ID + 1] != a)
        atomic_or(&tile->is_contradicted, 1U);
    if (moves) { // past the end of the last pair, the tile holds nothing
        UNROLLED for (uint k = 0; k < ITEMS; ++k) {
            tile->keys[first + k] = keys[k];
#if HAS_ORDER
            tile->order[first + k] = order[k];
#endif
        }
    }
    cleat_sync();
}

#if HAS_VALUES
HELPER VALUE cleat_merged_value(cleat_args args, local const cleat_tile* tile, cleat_pair pair, cleat_piece piece,
                                uint slot) {
    const uint source = slot < piece.count ? tile->order[slot] : 0;
    return cleat_value(args, pair, source >= piece.from_first, cleat_source(pair, piece, source), piece.place + slot);
}
#endif

// If the searches have contradicted each other, puts the keys back in their first order. A barrier must follow.
HELPER void cleat_undo_contradiction(cleat_args args, local cleat_tile* tile, cleat_pair pair, cleat_piece piece) {
    _Pragma("unroll 1") for (uint slot = ID; tile->is_contradicted && slot < piece.count; slot += GROUP) {
        tile->keys[slot] = cleat_source_key(args, pair, piece, slot);
#if HAS_ORDER
        tile->order[slot] = slot;
#endif
    }
}

HELPER void cleat_store_piece(cleat_args args, local cleat_tile* tile, cleat_pair pair, cleat_piece piece,
                              cleat_target target) {
    cleat_undo_contradiction(args, tile, pair, piece);
#if HAS_VALUES
    VALUE values[ITEMS]; // a tile may be sorted in place, so all its values are loaded before any is stored
    if (!SEGMENTS || piece.count != 0)
        UNROLLED for (uint k = 0; k < ITEMS; ++k)
            values[k] = cleat_merged_value(args, tile, pair, piece, ID + k * GROUP);
#endif
    cleat_sync_global();
    UNROLLED for (uint k = 0; k < ITEMS; ++k) {
        const uint slot = ID + k * GROUP;
        const INDEX place = piece.place + slot;
        const KEY key = tile->keys[slot];
        if (slot < piece.count) {
            cleat_put_key(args, cleat_to_spare(target, place), place, key);
#if HAS_VALUES
            cleat_put_value(args, cleat_to_spare(target, place), place, values[k]);
#endif
        }
    }
}

HELPER void cleat_merge_piece(cleat_args args, local cleat_tile* tile, cleat_pair pair, cleat_piece piece) {
    cleat_load_piece(args, tile, pair, piece);
    cleat_merge_in_tile(args, tile, 0, piece.from_first, piece.count, 0, piece.count);
    cleat_store_piece(args, tile, pair, piece, (cleat_target){pair.end, 0, !pair.is_spare, !pair.is_spare});
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
