/// \file
/// The kernel of the set operations on a GPU. Each group merges one tile, flags the keys that are kept, and stores
/// them.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Stores all the merged keys with their flags, for a later compaction.
inline constexpr std::string_view store_set_flags_source = R"(
HELPER void cleat_store_set(cleat_args args, local cleat_tile* tile, local cleat_slots* slots, cleat_piece piece,
                            const KEY* keys, uint flags) {
    UNROLLED for (uint k = 0; k < ITEMS; ++k)
        tile->order[ID * ITEMS + k] = flags >> k & 1;
    cleat_sync();
    for (uint slot = ID; slot < piece.count; slot += GROUP) {
        cleat_store_kept(args, piece.place + slot, tile->keys[slot]);
        cleat_store_out(args, piece.place + slot, tile->order[slot]);
    }
}
)";

/// Stores only the flagged keys. The groups are a chain, which tells each group where its keys go.
inline constexpr std::string_view store_set_chain_source = R"(
HELPER void cleat_store_set(cleat_args args, local cleat_tile* tile, local cleat_slots* slots, cleat_piece piece,
                            const KEY* keys, uint flags) {
    cleat_sum total;
    const cleat_sum before = cleat_scan_group(args, slots, popcount(flags), GROUP, &total);
    cleat_publish(args, total);
    uint place = ID == 0 ? 0 : before;
    UNROLLED for (uint k = 0; k < ITEMS; ++k)
        if (flags >> k & 1)
            tile->keys[place++] = keys[k];
    const cleat_sum carry = cleat_carry(args, slots, 0, total);
    cleat_sync();
    _Pragma("unroll 2") for (uint slot = ID; slot < total; slot += GROUP)
        cleat_keep(args, carry + slot, tile->keys[slot]);
    if (piece.place + piece.count == args->n && ID == 0)
        cleat_finish_scan(args, carry + total);
}
)";

/// A *series* is all the merged keys that are equal. Those of the first input come first. A work-item sees its ITEMS
/// keys as masks of bits, and searches the inputs only for a series that reaches beyond those keys.
inline constexpr std::string_view merge_sets_gpu_source = R"(
// `heads` marks the keys that are known to start a series, among the `count` own keys and the key after them. `seconds`
// marks the own keys that come from the second input.
typedef struct { uint count, heads, seconds; } cleat_own_keys;

// A number of keys of each input.
typedef struct { INDEX firsts, seconds; } cleat_counts;

HELPER uint cleat_low_bits(uint count) { return (1U << count) - 1; }

HELPER cleat_own_keys cleat_load_own(cleat_args args, local const cleat_tile* tile, cleat_piece piece, KEY* keys) {
    const uint first = ID * ITEMS, left = piece.count - min(first, piece.count);
    uint heads = 0, seconds = 0;
    UNROLLED for (uint k = 0; k < ITEMS; ++k) {
        keys[k] = tile->keys[first + k];
        heads |= (uint)cleat_less(args, k == 0 ? tile->keys[max(first, 1U) - 1] : keys[max(k, 1U) - 1], keys[k]) << k;
        seconds |= (uint)(tile->order[first + k] >= piece.from_first) << k;
    }
    heads |= (uint)cleat_less(args, keys[ITEMS - 1], tile->keys[min(first + ITEMS, TILE - 1U)]) << ITEMS;
    const uint count = min(left, (uint)ITEMS);
    const uint known = left > ITEMS ? 2 * cleat_low_bits(ITEMS) + 1 : cleat_low_bits(count);
    return (cleat_own_keys){count, heads & known, seconds & cleat_low_bits(count)};
}

// Returns how many keys of each input are merged before a slot of the tile.
HELPER cleat_counts cleat_passed(local const cleat_tile* tile, cleat_pair pair, cleat_piece piece, uint slot) {
    const INDEX k = cleat_source(pair, piece, tile->order[slot]), others = piece.place + slot - k;
    const bool is_first = tile->order[slot] < piece.from_first;
    return (cleat_counts){is_first ? k : min(others, pair.middle), is_first ? others : k};
}

// Returns how many keys of the series at a slot come before that slot.
HELPER cleat_counts cleat_series_before(cleat_args args, local const cleat_tile* tile, cleat_pair pair,
                                        cleat_piece piece, uint slot) {
    const cleat_counts passed = cleat_passed(tile, pair, piece, slot);
    const INDEX seconds = tile->order[slot] < piece.from_first ? 0 : passed.seconds;
    return (cleat_counts){cleat_equal_before(args, pair, false, passed.firsts, tile->keys[slot]),
                          cleat_equal_before(args, pair, true, seconds, tile->keys[slot])};
}

// Returns how many of `count` equal keys of the first input are matched. They start at a slot, after `earlier` others.
HELPER uint cleat_count_matched(cleat_args args, local const cleat_tile* tile, cleat_pair pair, cleat_piece piece,
                                uint slot, INDEX earlier, uint count) {
    const INDEX partner = cleat_passed(tile, pair, piece, slot).seconds + earlier;
    uint matched = 0;
    while (matched < count) {
        const uint probe = (matched + count) / 2;
        const bool is_matched = cleat_is_matched(args, pair, tile->keys[slot], partner + probe);
        matched = is_matched ? probe + 1 : matched;
        count = is_matched ? count : probe;
    }
    return matched;
}

// Returns a bit for each own key that is matched.
HELPER uint cleat_find_matches(cleat_args args, local const cleat_tile* tile, cleat_pair pair, cleat_piece piece,
                               cleat_own_keys own) {
    if (own.count == 0)
        return 0;
    const uint starts = (own.heads | 1) & cleat_low_bits(own.count), last = 31 - clz(starts);
    cleat_counts before = {0, 0};
    if (own.heads % 2 == 0)
        before = cleat_series_before(args, tile, pair, piece, ID * ITEMS);
    uint matches = 0;
    if (own.heads >> own.count == 0) { // the last series may go on
        const uint firsts = own.count - last - popcount(own.seconds >> last);
        matches = cleat_low_bits(cleat_count_matched(args, tile, pair, piece, ID * ITEMS + last,
                                                     last == 0 ? before.firsts : 0, firsts)) << last;
    }
    // Only a series with a key of the second input has matches that are still to be found.
    for (uint left = own.seconds & ~own.heads; left != 0;) {
        const uint end = 32 - clz(left), begin = 31 - clz(starts & cleat_low_bits(end));
        const uint seconds = popcount((own.seconds & cleat_low_bits(end)) >> begin), firsts = end - begin - seconds;
        const cleat_counts earlier = begin == 0 ? before : (cleat_counts){0, 0};
        const INDEX pairs = min(earlier.firsts + firsts, earlier.seconds + seconds);
        matches |= cleat_low_bits(sub_sat(pairs, earlier.firsts)) << begin |
                   cleat_low_bits(sub_sat(pairs, earlier.seconds)) << (begin + firsts);
        left &= cleat_low_bits(begin);
    }
    return matches;
}

HELPER uint cleat_kept_keys(cleat_args args, cleat_own_keys own, uint matches) {
    const uint firsts = ~own.seconds & cleat_low_bits(own.count);
    return (cleat_keeps(args, false, false) ? firsts & ~matches : 0) |
           (cleat_keeps(args, false, true) ? firsts & matches : 0) |
           (cleat_keeps(args, true, false) ? own.seconds & ~matches : 0);
}

KERNEL cleat_merge_tiles(PARAMETERS, INDEX pass) {
    local cleat_tile tile;
    local cleat_search search;
    local cleat_slots slots;
    const cleat_arguments args = {ARGUMENTS};
    const cleat_pair pair = cleat_pair_at(&args, cleat_segment_across(&args, 0), 0, pass);
    const cleat_piece piece = cleat_piece_at(&args, &search, pair, cleat_group(), pass);
    cleat_load_piece(&args, &tile, pair, piece);
    cleat_merge_in_tile(&args, &tile, 0, piece.from_first, piece.count, 0, piece.count);
    cleat_undo_contradiction(&args, &tile, pair, piece);
    cleat_sync();
    KEY keys[ITEMS];
    const cleat_own_keys own = cleat_load_own(&args, &tile, piece, keys);
    const uint flags = cleat_kept_keys(&args, own, cleat_find_matches(&args, &tile, pair, piece, own));
    cleat_store_set(&args, &tile, &slots, piece, keys, flags);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
