/// \file
/// The kernels of one pass of the radix sort: count each digit in each chunk, scan the counts, scatter.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// `x` holds the keys, and `y` holds the values if there are any. The first pass also finds the digits in which keys
/// differ. A pass over any other digit does nothing, so only the device knows whether the data is in the spare copy.
///
/// The table holds a mask of the digits in which keys differ, each digit's total, each chunk's counts and each chunk's
/// mask. On a GPU it also holds, for each tile, the counts of the earlier keys in the tile's chunk.
inline constexpr std::string_view radix_source = R"(
#define DIGITS (1U << DIGIT_BITS)
#define CHUNKS DIVIDE_UP(n, chunk)
#define VARYING (*AT(INDEX, table, 0))
#define TOTALS (AT(INDEX, table, 0) + 1)
#define COUNTS(number) (TOTALS + (size_t)((number) + 1) * DIGITS)
#define CHUNK_VARYING COUNTS(CHUNKS)
#define TILE_COUNTS(tile) (AT(ushort, CHUNK_VARYING + CHUNKS, 0) + (size_t)(tile) * DIGITS)

#define RADIX PARAMETERS, INDEX chunk, global uchar* table, global uchar* spare_x, global uchar* spare_y, INDEX pass
#define DIGIT(key) ((uint)(RANK(key) >> (uint)pass * DIGIT_BITS) & (DIGITS - 1))
#define OPEN_PASS(varying)                                                      \
    OPEN                                                                        \
    const uint passes = varying;                                                \
    if ((passes >> pass & 1) == 0)                                              \
        return;                                                                 \
    const bool spared = popcount(passes & ((1U << pass) - 1)) % 2 != 0;         \
    global const X* keys_in = spared ? AT(X, spare_x, 0) : x;                   \
    global X* keys_out = spared ? x : AT(X, spare_x, 0);
#define VALUES_IN (spared ? AT(Y, spare_y, 0) : y)
#define VALUES_OUT (spared ? y : AT(Y, spare_y, 0))

KERNEL cleat_count_digits(RADIX) {
    local uint counts[DIGITS];
    local uint varying;
    OPEN_PASS(pass == 0 ? 1 : VARYING)
    OPEN_CHUNK(get_group_id(0))
    for (uint digit = ID; digit < DIGITS; digit += GROUP)
        counts[digit] = 0;
    if (ID == 0)
        varying = 0;
    const X sample = RANK(keys_in[0]);
    X differing = 0;
#if GROUP == 1
    for (INDEX i = begin; i < end; ++i) {
        differing |= RANK(keys_in[i]) ^ sample;
        ++counts[DIGIT(keys_in[i])];
    }
#else
    for (INDEX at = begin; at < end; at += TILE) {
        const uint count = min(end - at, (INDEX)TILE);
        X keys[ITEMS];
        if (aligned && count == TILE) {
            RUN(X, X_WORD) run;
            FOR_WORDS(k, X, X_WORD) run.words[k] = AT(const X_WORD, keys_in + at, 0)[ID + k * GROUP];
            FOR_ITEMS(k) keys[k] = run.items[k];
        } else {
            FOR_PRESENT(k, ID, GROUP, keys[k] = keys_in[at + ID + k * GROUP])
        }
        if (ID < DIGITS)
            TILE_COUNTS(at / TILE)[ID] = counts[ID];
        SYNC();
        FOR_PRESENT(k, ID, GROUP, differing |= RANK(keys[k]) ^ sample; atomic_inc(counts + DIGIT(keys[k])))
        SYNC();
    }
#endif
    for (uint digit = ID; digit < DIGITS; digit += GROUP)
        COUNTS(get_group_id(0))[digit] = counts[digit];
    uint own = 0;
    for (uint shift = 0; shift < 8 * sizeof(X); shift += DIGIT_BITS)
        own |= (uint)((differing >> shift & (DIGITS - 1)) != 0) << shift / DIGIT_BITS;
    if (pass == 0)
        atomic_or(&varying, own);
    SYNC();
    if (ID == 0)
        CHUNK_VARYING[get_group_id(0)] = varying;
}

KERNEL cleat_scan_counts(RADIX) {
    OPEN_SLOTS
    local uint varying;
    OPEN_PASS(pass == 0 ? 1 : VARYING)
    const uint digit = get_group_id(0);
    const uint each = DIVIDE_UP(CHUNKS, GROUP);
    const uint end = min((ID + 1) * each, (uint)CHUNKS);
    const bool gathers = pass == 0 && digit == 0;
    if (ID == 0)
        varying = 0;
    INDEX sum = 0;
    uint own = 0;
    for (uint number = ID * each; number < end; ++number) {
        sum += COUNTS(number)[digit];
        own |= gathers ? CHUNK_VARYING[number] : 0;
    }
    sum = cleat_count_before(PASS, slots, sum);
    for (uint number = ID * each; number < end; ++number) {
        const INDEX count = COUNTS(number)[digit];
        COUNTS(number)[digit] = sum;
        sum += count;
    }
    if (ID == GROUP - 1)
        TOTALS[digit] = sum;
    if (own != 0)
        atomic_or(&varying, own);
    SYNC();
    if (gathers && ID == 0)
        VARYING = varying;
}

#define COPY_CHUNK(Type, to, from) {                                                                  \
        const INDEX bulk = aligned ? (end - begin) / 16 * 16 : 0;                                     \
        for (size_t k = ID; k < bulk / 16 * sizeof(Type); k += GROUP)                                 \
            AT(uint4, to + begin, 0)[k] = AT(const uint4, AT(Type, from, 0) + begin, 0)[k];           \
        for (INDEX i = begin + bulk + ID; i < end; i += GROUP)                                        \
            to[i] = AT(Type, from, 0)[i];                                                             \
    }

KERNEL cleat_copy_back(RADIX) {
    OPEN
    OPEN_CHUNK(get_group_id(0))
    if (popcount(VARYING) % 2 == 0)
        return;
    COPY_CHUNK(X, x, spare_x)
#ifdef Y
    COPY_CHUNK(Y, y, spare_y)
#endif
}

#if GROUP == 1
KERNEL cleat_scatter(RADIX) {
    OPEN_PASS(VARYING)
    OPEN_CHUNK(get_group_id(0))
    INDEX next[DIGITS];
    INDEX lower = 0;
    for (uint digit = 0; digit < DIGITS; ++digit) {
        next[digit] = lower + COUNTS(get_group_id(0))[digit];
        lower += TOTALS[digit];
    }
    for (INDEX i = begin; i < end; ++i) {
        const X key = keys_in[i];
        const INDEX place = next[DIGIT(key)]++;
        keys_out[place] = key;
#ifdef Y
        VALUES_OUT[place] = VALUES_IN[i];
#endif
    }
}
#endif
)";

} // namespace cleat::inline CLEAT_ABI::detail
