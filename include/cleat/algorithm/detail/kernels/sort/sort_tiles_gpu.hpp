/// \file
/// The kernel with which a GPU sorts each tile in local memory.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view sort_tiles_gpu_source = R"(
// Sorts this work-item's elements by swapping neighbours, which is stable. Only a `swappable` element passes the one
// before.
HELPER void cleat_sort_own(cleat_args args, local cleat_tile* tile, uint swappable) {
    KEY keys[ITEMS];
    uint order[ITEMS];
    UNROLLED for (uint k = 0; k < ITEMS; ++k) {
        keys[k] = tile->keys[ID * ITEMS + k];
        order[k] = ID * ITEMS + k;
    }
    _Pragma("unroll 1") for (uint turn = 0; turn < ITEMS; turn += 2) {
        UNROLLED for (uint parity = 1; parity <= 2; ++parity) {
            UNROLLED for (uint k = parity; k < ITEMS; k += 2) {
                const KEY left = keys[k - 1], right = keys[k];
                const uint left_source = order[k - 1], right_source = order[k];
                const bool swaps = (swappable >> k & 1) && cleat_less(args, right, left);
                keys[k - 1] = swaps ? right : left;
                keys[k] = swaps ? left : right;
                order[k - 1] = swaps ? right_source : left_source;
                order[k] = swaps ? left_source : right_source;
            }
        }
    }
    UNROLLED for (uint k = 0; k < ITEMS; ++k) {
        tile->keys[ID * ITEMS + k] = keys[k];
#if HAS_VALUES
        tile->order[ID * ITEMS + k] = order[k];
#endif
    }
}

#if SEGMENTS
// For each work-item, the elements that begin a segment or lie outside all segments, and how many of those come before.
typedef struct { uint heads[GROUP], before[GROUP]; cleat_slots slots; } cleat_heads;

// Fills in the heads, and returns a bit for each of this work-item's elements that is in the same segment as the one
// before.
HELPER uint cleat_find_heads(cleat_args args, local cleat_heads* all, INDEX place, uint present, bool starts_joined) {
    uint joined = 0;
    if (present != 0) {
        global const uint* words = cleat_edges(args) + place / 32;
        joined = (words[0] >> place % 32 | words[1] << 1 << (31 - place % 32)) & present;
    }
    if (ID == 0)
        joined = (joined & ~1U) | starts_joined;
    // An element is joined to the one before if an odd number of edges lead up to it.
    joined ^= cleat_count_before(args, &all->slots, popcount(joined)) % 2;
    UNROLLED for (uint step = 1; step < ITEMS; step *= 2)
        joined ^= joined << step;
    joined &= present;
    all->heads[ID] = (~joined | (ID == 0)) & ((1U << ITEMS) - 1);
    all->before[ID] = cleat_count_before(args, &all->slots, popcount(all->heads[ID]));
    return joined;
}

// Returns the last work-item that has at most `count` heads before it.
HELPER uint cleat_last_with(local const cleat_heads* all, uint count) {
    uint found = 0;
    UNROLLED_UNLESS_SMALL for (uint step = GROUP / 2; step != 0; step /= 2)
        found += all->before[found + step] <= count ? step : 0;
    return found;
}

// Returns the slots of the segment that crosses the start of this work-item's elements, or an empty span.
HELPER ushort2 cleat_crossing(local const cleat_heads* all) {
    if (all->heads[ID] % 2 != 0)
        return ID * ITEMS;
    const uint earlier = cleat_last_with(all, all->before[ID] - 1), later = cleat_last_with(all, all->before[ID]);
    const uint heads = all->heads[later];
    return (ushort2)(earlier * ITEMS + 31 - clz(all->heads[earlier]),
                     later * ITEMS + min(popcount(~heads & (heads - 1)), (uint)ITEMS));
}
#endif

KERNEL cleat_sort_tiles(PARAMETERS) {
    local cleat_tile tile;
#if SEGMENTS
    local cleat_heads heads;
    local ushort2 crossings[GROUP];
    local uint longest;
    if (ID == 0)
        longest = 0;
#endif
    const cleat_arguments args = {ARGUMENTS};
    const INDEX number = cleat_group();
    if (!SEGMENTS && number == 1 && ID == 0)
        *cleat_counter(&args, cleat_done) = 0;
    const cleat_span head = cleat_segment_across(&args, number), tail = cleat_segment_across(&args, number + 1);
    const bool leaves_head = SEGMENTS && head.end != 0 && cleat_passes(head) == 0;
    const bool takes_tail = SEGMENTS && tail.end != 0 && cleat_passes(tail) == 0;
    const INDEX begin = leaves_head ? head.end : number * STRIDE,
                end = takes_tail ? tail.end : min((number + 1) * STRIDE, args.n);
    const uint count = cleat_gives_up(&args) ? 0 : end - begin; // PoCL would miscompile a return
    const uint owned = min(count - min(ID * ITEMS, count), (uint)ITEMS), present = (1U << owned) - 1;
    const cleat_pair pair = {begin, end, end, false};
    const cleat_piece piece = {begin, 0, count, TILE};
#if SEGMENTS
    const uint swappable = cleat_find_heads(&args, &heads, begin + ID * ITEMS, present, head.end != 0 && !leaves_head);
#else
    const uint swappable = present;
#endif
    cleat_load_piece(&args, &tile, pair, piece);
#if SEGMENTS
    const ushort2 own = crossings[ID] = cleat_crossing(&heads);
    atomic_max(&longest, (uint)own.y - own.x);
#endif
    if (swappable != 0)
        cleat_sort_own(&args, &tile, swappable);
    cleat_sync();
#if SEGMENTS
    const uint widest = 1U << (32 - clz((max(longest, 1U) - 1) / ITEMS));
#else
    const uint widest = GROUP;
#endif
    // Each round merges pairs of sequences of `width` work-items. No segment is longer than the `widest` sequence, so
    // one more round, whose pairs are shifted by a sequence, merges all that is left.
    for (uint round = 1; round * ITEMS < count && round <= 2 * widest; round *= 2) {
        const uint width = min(round, widest), shift = round - width;
        const uint second = ((ID + shift) & ~(2 * width - 1)) + width - shift;
        const uint first = (max(second, width) - width) * ITEMS;
        const uint middle = min(second * ITEMS, count), last = min((second + width) * ITEMS, count);
#if SEGMENTS
        const ushort2 crossing = crossings[second % GROUP];
#else
        const ushort2 crossing = (ushort2)(0, TILE);
#endif
        cleat_merge_in_tile(&args, &tile, first, middle, last, max((uint)crossing.x, first),
                            min((uint)crossing.y, last));
    }
    cleat_store_piece(&args, &tile, pair, piece,
                      (cleat_target){head.end, tail.begin, cleat_passes(head) % 2, cleat_passes(tail) % 2});
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
