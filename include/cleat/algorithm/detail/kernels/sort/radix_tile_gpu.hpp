/// \file
/// How a GPU's work-group ranks the keys of a tile by one digit.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Each work-item holds `rows` keys, and at most ITEMS. Each team of 32 work-items ranks a contiguous part of the tile.
///
/// If SMALL_VALUES is set, the values are moved through local memory. Otherwise only their places in the tile are.
inline constexpr std::string_view radix_tile_gpu_source = R"(
enum { cleat_teams = GROUP / 32 };

#if SMALL_VALUES
typedef VALUE cleat_staged;
#else
typedef ushort cleat_staged;
#endif

typedef struct {
    union {
        KEY keys[TILE];
        cleat_staged values[TILE];
        struct { uint counts[cleat_teams * cleat_digits], masks[WARPS ? 1 : cleat_teams * cleat_digits]; } ranking;
    } shared;
    INDEX origins[cleat_digits]; // where each digit's keys go, less their places in the sorted tile
    cleat_slots slots;
} cleat_tile;

// The test of ITEMS lets a loop over the rows be unrolled.
HELPER bool cleat_has_row(uint rows, uint k) { return k < ITEMS && k < rows; }

// Returns the place in the tile of this work-item's key `k`.
HELPER uint cleat_own_slot(uint rows, uint k) { return ID / 32 * 32 * rows + ID % 32 + k * 32; }

// The slots from `count` on get a key that sorts last.
HELPER KEY cleat_padded_key(global const KEY* from, uint count, uint slot) {
    const KEY key = from[min(slot, count - 1)];
    return slot < count ? key : cleat_last_key();
}

// A barrier must follow before `cleat_rank_tile`.
HELPER void cleat_clear_ranking(local cleat_tile* tile) {
    UNROLLED for (uint k = 0; k < cleat_digits / 32; ++k) {
        tile->shared.ranking.counts[ID + k * GROUP] = 0;
#if !WARPS
        tile->shared.ranking.masks[ID + k * GROUP] = 0;
#endif
    }
}

// Sets each key's place in the sorted tile, and the tile's `origins`. `next` is where the first key of digit ID goes.
HELPER void cleat_rank_tile(cleat_args args, local cleat_tile* tile, const KEY* keys, uint rows, uint pass, INDEX next,
                            uint* ranks) {
    local uint* counts = tile->shared.ranking.counts;
    local uint* team_counts = counts + ID / 32 * cleat_digits;
    local uint* team_masks = tile->shared.ranking.masks + (WARPS ? 0 : ID / 32 * cleat_digits);
    UNROLLED for (uint k = 0; cleat_has_row(rows, k); ++k) {
        const uint digit = cleat_digit(keys[k], pass);
        ranks[k] = cleat_rank_in_team(team_counts, team_masks, digit) | digit << 16;
    }
    cleat_sync();
    uint same = 0;
    if (ID < cleat_digits)
        UNROLLED for (uint team = 0; team < cleat_teams; ++team)
            same += counts[team * cleat_digits + ID];
    uint start = cleat_count_before(args, &tile->slots, same);
    if (ID < cleat_digits) {
        tile->origins[ID] = next - start;
        UNROLLED for (uint team = 0; team < cleat_teams; ++team) {
            const uint in_team = counts[team * cleat_digits + ID];
            counts[team * cleat_digits + ID] = start;
            start += in_team;
        }
    }
    cleat_sync();
    UNROLLED for (uint k = 0; cleat_has_row(rows, k); ++k)
        ranks[k] = (ranks[k] & 0xFFFF) + team_counts[ranks[k] >> 16];
    cleat_sync();
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
