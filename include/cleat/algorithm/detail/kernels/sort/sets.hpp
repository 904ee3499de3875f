/// \file
/// The values of the merge of a set operation, which say whether each merged key belongs to the result.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// The n-th of some equal keys in one input is matched if the other input has an n-th such key too. Among equal keys,
/// those of the first input are merged first. `keeps` has a bit for each of the four cases: an unmatched and a matched
/// key of the first input, and then those of the second.
inline constexpr std::string_view set_values_source = R"(
// Returns how many keys are equal to `key` just before position `end` of one input. The search takes growing steps.
HELPER INDEX cleat_equal_before(cleat_args args, cleat_pair pair, bool is_second, INDEX end, KEY key) {
    INDEX equal = 0, most = end;
    for (INDEX step = 1; equal < most; step = min(2 * step, most) * 2) {
        const INDEX tried = equal + min(step, (most - equal + 1) / 2);
        const bool is_less = cleat_less(args, cleat_key(args, pair, is_second, end - tried), key);
        most = is_less ? tried - 1 : most;
        equal = is_less ? equal : tried;
    }
    return equal;
}

// Returns whether a key is kept. `passed` keys of the second input come before it, and so do `firsts` and `seconds`
// equal keys of the two inputs.
HELPER bool cleat_keeps(cleat_args args, cleat_pair pair, bool is_second, KEY key, INDEX passed, INDEX firsts,
                        INDEX seconds) {
    if (is_second)
        return args->keeps >> (seconds < firsts ? 3 : 2) & 1;
    const bool is_matched = args->keeps % 4 != 3 && passed + firsts < pair.end - pair.middle &&
                            !cleat_less(args, key, cleat_key(args, pair, true, passed + firsts));
    return args->keeps >> is_matched & 1;
}

HELPER VALUE cleat_value(cleat_args args, cleat_pair pair, bool is_second, INDEX k, INDEX place) {
    const KEY key = cleat_key(args, pair, is_second, k);
    const INDEX passed = is_second ? k : place - k;
    return cleat_keeps(args, pair, is_second, key, passed, cleat_equal_before(args, pair, false, place - passed, key),
                       is_second ? cleat_equal_before(args, pair, true, passed, key) : 0);
}
)";

/// A GPU's work-item searches only for the first of its merged keys, and then counts the equal keys as it goes.
inline constexpr std::string_view set_values_gpu_source = R"(
HELPER void cleat_store_computed_values(cleat_args args, local cleat_tile* tile, cleat_pair pair, cleat_piece piece) {
    const uint end = min((ID + 1) * ITEMS, piece.count);
    INDEX firsts = 0, seconds = 0;
    _Pragma("unroll 1") for (uint slot = ID * ITEMS; slot < end; ++slot) {
        const KEY key = tile->keys[slot];
        const bool is_second = tile->order[slot] >= piece.from_first;
        const INDEX k = cleat_source(pair, piece, tile->order[slot]), place = piece.place + slot;
        const INDEX passed = is_second ? k : place - k;
        if (slot != 0 && cleat_less(args, tile->keys[slot - 1], key)) {
            firsts = seconds = 0;
        } else if (slot == ID * ITEMS) {
            firsts = cleat_equal_before(args, pair, false, min(place - passed, pair.middle), key);
            seconds = is_second ? cleat_equal_before(args, pair, true, passed, key) : 0;
        }
        tile->order[slot] = cleat_keeps(args, pair, is_second, key, passed, firsts, seconds);
        firsts += !is_second;
        seconds += is_second;
    }
    cleat_sync();
    for (uint slot = ID; slot < piece.count; slot += GROUP)
        cleat_put_value(args, false, piece.place + slot, tile->order[slot]);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
