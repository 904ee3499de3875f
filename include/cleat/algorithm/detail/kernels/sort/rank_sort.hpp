/// \file
/// The sort of a short input of scalar keys on a GPU. It is a merge sort in which each element finds its own place, by
/// a binary search in each of the other sequences. That takes more comparisons than merging tiles, but it needs few
/// steps one after another, and its kernels build quickly.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// The order must be strict, or two elements could take the same place. So the keys are never compared by a snippet.
///
/// The tiles are sorted first. Each pass then merges WAYS sequences at a time, from the range to its spare copy or
/// back. A segment's sequences are counted from the place that `cleat_origin` returns. A segment begins in
/// whichever copy lets it end in the range. A plain sort has one segment.
inline constexpr std::string_view rank_passes_source = R"(
// Keys in a tile, or else in global memory.
typedef struct { local const KEY* tile; global const KEY* range; bool is_tile; } cleat_keys;

// The keys are sorted sequences of 2^bits elements, cut off at the ends of the segment. Returns where the key at
// `place` goes if each WAYS neighbouring sequences are merged.
HELPER uint cleat_merged_place(cleat_args args, cleat_keys keys, cleat_span segment, uint bits, uint place, KEY key) {
    const uint begin = segment.begin, end = segment.end, own = place >> bits;
    uint merged = max((own & ~(WAYS - 1U)) << bits, begin) + place - max(own << bits, begin);
    uint low[WAYS], high[WAYS];
    UNROLLED for (uint way = 1; way < WAYS; ++way) {
        low[way] = max((own ^ way) << bits, begin);
        high[way] = min(((own ^ way) + 1) << bits, end);
        merged -= low[way];
    }
    // The searches advance together, so that their loads do not wait for each other.
    _Pragma("unroll 1") for (uint step = 1U << min(bits, 31 - clz((end - begin) | 1)); step != 0; step /= 2) {
        UNROLLED for (uint way = 1; way < WAYS; ++way) {
            const uint next = low[way] + step, probe = next <= high[way] ? next - 1 : place;
            const KEY other = keys.is_tile ? keys.tile[probe] : keys.range[probe];
            const bool comes_first = cleat_less(args, other, key) | ((probe < place) & !cleat_less(args, key, other));
            low[way] = comes_first ? next : low[way];
        }
    }
    UNROLLED for (uint way = 1; way < WAYS; ++way)
        merged += low[way];
    return merged;
}

HELPER uint cleat_passes(cleat_span segment) {
    const uint further_tiles = (segment.end - 1 - cleat_origin(segment)) / TILE;
    return cleat_divide_up(32 - clz(further_tiles), popcount(WAYS - 1U));
}

HELPER void cleat_move_element(cleat_args args, uint pass, uint place, cleat_span segment) {
    if (place >= args->n || pass >= cleat_passes(segment) || cleat_gives_up(args))
        return;
    const bool is_spare = (cleat_passes(segment) - pass) % 2;
    const uint first = cleat_origin(segment);
    const cleat_keys keys = {0, (is_spare ? args->spare_keys : args->keys) + first, false};
    const KEY key = keys.range[place - first];
    const cleat_span span = {segment.begin - first, segment.end - first};
    const uint bits = popcount(TILE - 1U) + pass * popcount(WAYS - 1U);
    const uint merged = first + cleat_merged_place(args, keys, span, bits, place - first, key);
    (is_spare ? args->keys : args->spare_keys)[merged] = key;
#if HAS_VALUES
    (is_spare ? args->values : args->spare_values)[merged] = (is_spare ? args->spare_values : args->values)[place];
#endif
}
)";

/// Each work-item has one element of a tile, which is sorted in local memory.
inline constexpr std::string_view rank_tile_source = R"(
// `sources` records where each key came from.
typedef struct { KEY keys[TILE]; ushort sources[HAS_VALUES ? TILE : 1]; } cleat_tile;

HELPER void cleat_sort_tile(cleat_args args, local cleat_tile* tile, uint number) {
    const uint first = number * TILE, count = cleat_gives_up(args) ? 0 : min((uint)args->n - first, (uint)TILE);
    const bool is_present = ID < count;
    const uint place = first + (is_present ? ID : 0);
    KEY key = args->keys[place];
    uint source = ID;
    const cleat_span segment = cleat_segment_around(args, place);
    const cleat_span span = {max((uint)segment.begin, first) - first, min((uint)segment.end - first, count)};
    const cleat_keys keys = {tile->keys, 0, true};
    tile->keys[ID] = key;
    cleat_sync_global();
    _Pragma("unroll 1") for (uint bits = 0; 1U << bits < count; bits += popcount(WAYS - 1U)) {
        const uint merged = is_present ? cleat_merged_place(args, keys, span, bits, ID, key) : ID;
        cleat_sync();
        tile->keys[merged] = key;
        if (HAS_VALUES)
            tile->sources[merged] = source;
        cleat_sync();
        key = tile->keys[ID]; // neighbouring work-items then probe the same slots, or slots in different banks
        source = HAS_VALUES ? tile->sources[ID] : 0;
    }
    const bool to_spare = cleat_passes(segment) % 2;
#if HAS_VALUES
    const VALUE value = args->values[first + (is_present ? source : 0)];
    cleat_sync_global(); // the tile may be sorted in place
    if (is_present)
        (to_spare ? args->spare_values : args->values)[place] = value;
#endif
    if (is_present)
        (to_spare ? args->spare_keys : args->keys)[place] = key;
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
