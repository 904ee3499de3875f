/// \file
/// The radix sort's scatter on a GPU.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Each group takes one tile, so that groups which run together write to the same cache lines. The group first sorts
/// the tile by the current digit in local memory. Each team of 32 work-items ranks a part of the tile, 32 keys at a
/// time, using the mask of the team's members that hold the same digit.
inline constexpr std::string_view radix_gpu_source = R"(
#if GROUP > 1
#define TEAMS (GROUP / 32)

// cleat_rank returns how many of the team's keys so far have this digit. Each team has its own `counts` and `masks`.
#if WARPS

// A vote for each bit is faster than match.any on random keys.
HELPER uint cleat_rank(local uint* counts, local uint* masks, uint digit) {
    const uint lane = ID % 32;
    uint peers = ~0U;
    UNROLLED for (uint bit = 1; bit < DIGITS; bit *= 2) {
        uint same;
        __asm__ volatile("{ .reg .pred p; and.b32 %0, %1, %2; setp.ne.u32 p, %0, 0;"
                         "vote.sync.ballot.b32 %0, p, 0xffffffff; @!p not.b32 %0, %0; }"
                         : "=r"(same) : "r"(digit), "r"(bit));
        peers &= same;
    }
    __asm__ volatile("bar.warp.sync 0xffffffff;" ::: "memory");
    const uint rank = counts[digit] + popcount(peers & ((1U << lane) - 1));
    __asm__ volatile("bar.warp.sync 0xffffffff;" ::: "memory");
    if (peers >> lane == 1)
        counts[digit] = rank + 1;
    return rank;
}

#else

HELPER uint cleat_rank(local uint* counts, local uint* masks, uint digit) {
    const uint lane = ID % 32;
    atomic_xor(masks + digit, 1U << lane);
    SYNC();
    const uint peers = masks[digit];
    const uint rank = counts[digit] + popcount(peers & ((1U << lane) - 1));
    SYNC();
    if (peers >> lane == 1) {
        counts[digit] = rank + 1;
        // Clearing by exclusive or commutes with the next round's marks, which saves a barrier.
        atomic_xor(masks + digit, peers);
    }
    return rank;
}

#endif

// A small value is moved through local memory. For a large value, only its place in the tile is.
#if SMALL_VALUES
#define STAGED Y
#define STAGE(slot) VALUES_IN[at + slot]
#define UNSTAGE(staged) staged
#else
#define STAGED ushort
#define STAGE(slot) slot
#define UNSTAGE(staged) VALUES_IN[at + staged]
#endif

KERNEL cleat_scatter(RADIX) {
    local union {
        X keys[TILE];
        STAGED values[TILE];
        struct { uint counts[TEAMS * DIGITS], masks[WARPS ? 1 : TEAMS * DIGITS]; } ranking;
    } tile;
    local INDEX origins[DIGITS];
    OPEN_SLOTS
    OPEN_PASS(VARYING)
    local uint* counts = tile.ranking.counts;
    local uint* team_counts = counts + ID / 32 * DIGITS;
    local uint* team_masks = tile.ranking.masks + (WARPS ? 0 : ID / 32 * DIGITS);
    const INDEX at = (INDEX)get_group_id(0) * TILE;
    const uint count = min(n - at, (INDEX)TILE);
    const uint first = ID / 32 * 32 * ITEMS + ID % 32;

    // The final tile is padded with a key that sorts last.
    X keys[ITEMS];
    FOR_ITEMS(k) keys[k] = LAST_KEY;
    FOR_PRESENT(k, first, 32, keys[k] = (keys_in + at + first)[k * 32])
    UNROLLED for (uint k = 0; k < DIGITS / 32; ++k) {
        counts[ID + k * GROUP] = 0;
#if !WARPS
        tile.ranking.masks[ID + k * GROUP] = 0;
#endif
    }
    // Work-item d finds where the tile's first key of digit d goes.
    const uint own = ID % DIGITS;
    const INDEX earlier = COUNTS(at / chunk)[own] + TILE_COUNTS(get_group_id(0))[own];
    const INDEX next = earlier + cleat_count_before(PASS, slots, TOTALS[own]);

    uint ranks[ITEMS];
    FOR_ITEMS(k) {
        const uint digit = DIGIT(keys[k]);
        ranks[k] = cleat_rank(team_counts, team_masks, digit) | digit << 16;
    }
    SYNC();
    uint same = 0;
    if (ID < DIGITS)
        UNROLLED for (uint team = 0; team < TEAMS; ++team)
            same += counts[team * DIGITS + ID];
    uint start = cleat_count_before(PASS, slots, same);
    if (ID < DIGITS) {
        origins[ID] = next - start;
        UNROLLED for (uint team = 0; team < TEAMS; ++team) {
            const uint in_team = counts[team * DIGITS + ID];
            counts[team * DIGITS + ID] = start;
            start += in_team;
        }
    }
    SYNC();
    FOR_ITEMS(k) ranks[k] = (ranks[k] & 0xFFFF) + team_counts[ranks[k] >> 16];
    SYNC();
    FOR_ITEMS(k) tile.keys[ranks[k]] = keys[k];
#ifdef Y
    STAGED values[ITEMS];
    FOR_PRESENT(k, first, 32, values[k] = STAGE(first + k * 32))
#endif
    SYNC();

    uint digits[DIVIDE_UP(ITEMS, 4)] = {0};
    FOR_PRESENT(k, ID, GROUP, const X key = tile.keys[ID + k * GROUP];
                              const uint digit = DIGIT(key);
                              digits[k / 4] |= digit << k % 4 * 8;
                              keys_out[(INDEX)(origins[digit] + ID + k * GROUP)] = key)
#ifdef Y
    SYNC();
    FOR_PRESENT(k, first, 32, tile.values[ranks[k]] = values[k])
    SYNC();
    FOR_PRESENT(k, ID, GROUP, const INDEX place = origins[digits[k / 4] >> k % 4 * 8 & 0xFF] + ID + k * GROUP;
                              VALUES_OUT[place] = UNSTAGE(tile.values[ID + k * GROUP]))
#endif
}
#endif
)";

} // namespace cleat::inline CLEAT_ABI::detail
