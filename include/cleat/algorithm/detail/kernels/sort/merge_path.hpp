/// \file
/// How a merge finds its splits: the number of elements of a pair's first sequence that come before each tile.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// A comparison that is not a strict order can make the searches contradict each other. Every step checks for a
/// contradiction, and then leaves the elements in their present order, so that no element is lost.
///
/// If SEARCHED is set, a separate step finds the splits, and it signals a contradiction by storing its stamp.
/// Otherwise each group finds all the splits of its pair.
inline constexpr std::string_view merge_path_source = R"(
typedef struct { INDEX splits[SPLITS_AT_ONCE + 1]; uint is_contradicted; } cleat_search;

// Each step divides the candidates by WAYS. More probes at once mean fewer loads that wait for each other.
HELPER INDEX cleat_split_at(cleat_args args, cleat_pair pair, INDEX place) {
    const INDEX before = place - pair.begin;
    INDEX low = before - min(before, pair.end - pair.middle), high = min(before, pair.middle - pair.begin);
    while (low < high) {
        const INDEX from = low, length = high - low;
        UNROLLED for (uint way = 1; way < WAYS; ++way) {
            const INDEX probe = from + length * way / WAYS;
            const bool is_past =
                cleat_less(args, cleat_key(args, pair, true, before - 1 - probe), cleat_key(args, pair, false, probe));
            high = is_past ? min(high, probe) : high;
            low = is_past ? low : probe + 1;
        }
    }
    return high;
}

// Finds the splits at the start of each of `count` tiles, and at the end of the last.
HELPER void cleat_find_splits(cleat_args args, local cleat_search* search, uint pass, INDEX first, uint count) {
    if (ID == 0)
        search->is_contradicted = 0;
    _Pragma("unroll 1") for (uint k = ID; k <= count; k += GROUP) {
        const INDEX tile = first + k;
        const cleat_span segment = cleat_segment_across(args, tile);
        const bool is_needed = tile < cleat_tiles(args) && cleat_takes_part(segment, pass);
        search->splits[k] =
            is_needed ? cleat_split_at(args, cleat_pair_at(args, segment, tile, pass), tile * STRIDE) : 0;
    }
    cleat_sync();
    _Pragma("unroll 1") for (uint k = ID; k < count; k += GROUP) {
        const INDEX tile = first + k;
        const cleat_span segment = cleat_segment_across(args, tile);
        if (cleat_takes_part(segment, pass) && (tile + 1) * STRIDE < cleat_pair_at(args, segment, tile, pass).end &&
            search->splits[k + 1] - search->splits[k] > STRIDE)
            atomic_or(&search->is_contradicted, 1U);
    }
    cleat_sync();
}

#if SEARCHED
HELPER void cleat_split_tiles(cleat_args args, local cleat_search* search, uint pass, INDEX batch) {
    const cleat_span tiles = cleat_span_from(batch * SPLITS_AT_ONCE, SPLITS_AT_ONCE, cleat_tiles(args));
    cleat_find_splits(args, search, pass, tiles.begin, tiles.end - tiles.begin);
    for (uint k = ID; k < tiles.end - tiles.begin; k += GROUP)
        cleat_splits(args)[tiles.begin + k] = search->splits[k];
    if (ID == 0 && search->is_contradicted)
        atomic_xchg(args->contradiction, (uint)args->contradiction_stamp);
}
#endif

HELPER cleat_piece cleat_piece_at(cleat_args args, local cleat_search* search, cleat_pair pair, INDEX tile, uint pass) {
#if SEARCHED
    const INDEX split = cleat_splits(args)[tile], next_split = cleat_splits(args)[tile + 1];
    const bool is_contradicted = *args->contradiction == args->contradiction_stamp;
#else
    const INDEX first = pair.begin / STRIDE;
    cleat_find_splits(args, search, pass, first, cleat_divide_up(pair.end, STRIDE) - first);
    const INDEX split = search->splits[tile - first], next_split = search->splits[tile - first + 1];
    const bool is_contradicted = search->is_contradicted;
#endif
    const INDEX low = max(tile * STRIDE, pair.begin), high = min((tile + 1) * STRIDE, pair.end);
    const INDEX skipped = is_contradicted || low == pair.begin ? min(low, pair.middle) - pair.begin : split;
    const INDEX taken = is_contradicted || high == pair.end ? min(high, pair.middle) - pair.begin : next_split;
    return (cleat_piece){low, skipped, high - low, taken - skipped};
}

// Of the segments that take part, a tile holds at most the end of one and the start of another.
HELPER void cleat_merge_tile(cleat_args args, local cleat_tile* memory, local cleat_search* search, uint pass,
                             INDEX tile) {
    _Pragma("unroll 1") for (uint side = 0; side <= SEGMENTS; ++side) {
        const cleat_span segment = cleat_segment_across(args, tile + side);
        if (cleat_takes_part(segment, pass) && (side == 0 || segment.begin >= tile * STRIDE)) {
            const cleat_pair pair = cleat_pair_at(args, segment, tile, pass);
            cleat_merge_piece(args, memory, pair, cleat_piece_at(args, search, pair, tile, pass));
#if SEGMENTS
            cleat_sync();
#endif
        }
    }
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
