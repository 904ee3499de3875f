/// \file
/// The radix sort's scatter on a GPU.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Each group takes one tile, so that groups which run together write to the same cache lines. The group first sorts
/// the tile by the current digit in local memory.
inline constexpr std::string_view radix_scatter_gpu_source = R"(
// Whether the tile takes the second form of the loads and stores, which checks no bounds. That form takes time to
// build, and PoCL miscompiles the two forms together.
HELPER bool cleat_is_whole(uint count) { return WARPS && !SMALL_CODE && count == TILE; }

// The last tile is padded with a key that sorts last.
HELPER void cleat_load_own_keys(global const KEY* from, uint count, KEY* keys) {
    if (cleat_is_whole(count)) {
        UNROLLED for (uint k = 0; k < ITEMS; ++k)
            keys[k] = from[cleat_own_slot(ITEMS, 0) + (size_t)k * 32];
    } else {
        UNROLLED for (uint k = 0; k < ITEMS; ++k)
            keys[k] = cleat_padded_key(from, count, cleat_own_slot(ITEMS, k));
    }
}

#if HAS_VALUES
HELPER cleat_staged cleat_stage_value(global const VALUE* from, size_t slot) {
#if SMALL_VALUES
    return from[slot];
#else
    return slot;
#endif
}

HELPER void cleat_load_own_values(global const VALUE* from, uint count, cleat_staged* values) {
    if (cleat_is_whole(count)) {
        UNROLLED for (uint k = 0; k < ITEMS; ++k)
            values[k] = cleat_stage_value(from, cleat_own_slot(ITEMS, 0) + (size_t)k * 32);
    } else {
        UNROLLED for (uint k = 0; k < ITEMS; ++k)
            values[k] = cleat_stage_value(from, min(cleat_own_slot(ITEMS, k), count - 1));
    }
}
#endif

// Stores the sorted tile's keys, and notes their `digits`, four to a word.
HELPER void cleat_store_keys(global KEY* to, local const cleat_tile* tile, uint count, bool is_whole, uint pass,
                             uint* digits) {
    UNROLLED for (uint k = 0; k < ITEMS; ++k) {
        const uint slot = ID + k * GROUP;
        const KEY key = tile->shared.keys[slot];
        const uint digit = cleat_digit(key, pass);
        const INDEX place = tile->origins[digit] + slot;
        digits[k / 4] |= digit << k % 4 * 8;
        if (is_whole || slot < count)
            to[place] = key;
    }
}

#if HAS_VALUES
HELPER void cleat_store_values(global VALUE* to, global const VALUE* from, local const cleat_tile* tile, uint count,
                               bool is_whole, const uint* digits) {
    UNROLLED for (uint k = 0; k < ITEMS; ++k) {
        const uint slot = ID + k * GROUP;
        const INDEX place = tile->origins[digits[k / 4] >> k % 4 * 8 & 0xFF] + slot;
#if SMALL_VALUES
        const VALUE value = tile->shared.values[slot];
#else
        const VALUE value = from[tile->shared.values[slot]];
#endif
        if (is_whole || slot < count)
            to[place] = value;
    }
}
#endif

KERNEL cleat_scatter(PARAMETERS, INDEX pass) {
    local cleat_tile tile;
    const cleat_arguments args = {ARGUMENTS};
    if (!cleat_is_needed(&args, pass))
        return;
    const bool is_spare = cleat_is_spare(&args, pass);
    const INDEX at = cleat_group() * TILE;
    const uint count = min(args.n - at, (INDEX)TILE);
    KEY keys[ITEMS];
    cleat_load_own_keys(cleat_keys(&args, is_spare) + at, count, keys);
    cleat_clear_ranking(&tile);
    const uint own = ID % cleat_digits;
    const INDEX earlier =
        cleat_counts(&args, at / args.chunk_length)[own] + cleat_tile_counts(&args, cleat_group())[own];
    const INDEX next = earlier + cleat_count_before(&args, &tile.slots, cleat_totals(&args)[own]);
    uint ranks[ITEMS];
    cleat_rank_tile(&args, &tile, keys, ITEMS, pass, next, ranks);
    UNROLLED for (uint k = 0; k < ITEMS; ++k)
        tile.shared.keys[ranks[k]] = keys[k];

#if HAS_VALUES
    global const VALUE* values_in = cleat_values(&args, is_spare) + at;
    cleat_staged values[ITEMS];
    cleat_load_own_values(values_in, count, values);
#endif
    cleat_sync();

    uint digits[(ITEMS + 3) / 4] = {0};
    const bool is_whole = HAS_VALUES && cleat_is_whole(count);
    if (is_whole)
        cleat_store_keys(cleat_keys(&args, !is_spare), &tile, count, true, pass, digits);
    else
        cleat_store_keys(cleat_keys(&args, !is_spare), &tile, count, false, pass, digits);
#if HAS_VALUES
    cleat_sync();
    UNROLLED for (uint k = 0; k < ITEMS; ++k)
        tile.shared.values[ranks[k]] = values[k];
    cleat_sync();
    if (is_whole)
        cleat_store_values(cleat_values(&args, !is_spare), values_in, &tile, count, true, digits);
    else
        cleat_store_values(cleat_values(&args, !is_spare), values_in, &tile, count, false, digits);
#endif
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
