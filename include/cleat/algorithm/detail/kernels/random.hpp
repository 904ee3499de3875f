/// \file
/// The steps of `Random`, which the kernel in each.hpp runs.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011).
/// `stream` holds the key and the counter of this call's first block. Earlier calls used `skipped` words of that block.
inline constexpr std::string_view philox_source = R"(
// CPU runtimes call a slow function for mul_hi.
#define HIGH_WORD(a, b) (sizeof(OFFSET) == 8 && GROUP == 1 ? (uint)((OFFSET)(a) * (b) >> 16 >> 16) : mul_hi(a, b))

HELPER uint4 cleat_philox(uint2 key, uint low, uint high) {
    uint4 words = (uint4)(low, high, 0, 0);
    UNROLLED for (uint turn = 0; turn < 10; ++turn) {
        words = (uint4)(HIGH_WORD(0xCD9E8D57U, words.z) ^ words.y ^ key.x, 0xCD9E8D57U * words.z,
                        HIGH_WORD(0xD2511F53U, words.x) ^ words.w ^ key.y, 0xD2511F53U * words.x);
        key += (uint2)(0x9E3779B9U, 0xBB67AE85U);
    }
    return words;
}

// Returns four of this call's words, starting at word 4 * number.
HELPER uint4 cleat_words(uint4 stream, uint skipped, INDEX number) {
    const uint low = stream.z + (uint)number;
    const uint high = stream.w + (uint)(number >> 16 >> 16) + (low < stream.z);
    const uint4 a = cleat_philox(stream.xy, low, high);
    if (skipped == 0)
        return a;
    const uint4 b = cleat_philox(stream.xy, low + 1, high + (low + 1 == 0));
    return skipped == 1 ? (uint4)(a.yzw, b.x) : skipped == 2 ? (uint4)(a.zw, b.xy) : (uint4)(a.w, b.xyz);
}
)";

/// Four words make EACH elements, and an element's first word is the most significant. An integer is `low` plus the
/// span times the fraction that its words make, rounded down. A span of 0 means the type's whole range. A uniform
/// floating-point number is such an integer, rounded down to the element's precision and scaled by two powers of two.
inline constexpr std::string_view draw_source = R"(
#pragma OPENCL FP_CONTRACT OFF
#if PACK_BYTES == 16
#define PACK uint4
#elif PACK_BYTES == 8
#define PACK uint2
#elif PACK_BYTES == 4
#define PACK uint
#else
#define PACK ushort
#endif
#if WIDE
#define PAIR(k) upsample(words[2 * (k)], words[2 * (k) + 1])
#define FRACTION(k) ((V)(PAIR(k) >> 11) * 0x1p-53)
#define BELOW_SPAN(k) ((V)(long)mul_hi(PAIR(k), (ulong)span))
#define NEXT_BELOW(value) as_double(as_long(value) + (value < 0 ? 1 : -1))
#else
#define FRACTION(k) ((V)(words[k] >> 8) * 0x1p-24f)
#define BELOW_SPAN(k) ((V)(int)HIGH_WORD(words[k], (uint)span))
#define NEXT_BELOW(value) as_float(as_int(value) + (value < 0 ? 1 : -1))
#endif

// Rounds down to a multiple of the gap between two halves, which is 2^-10 of the leading bit and at least 2^-24.
HELPER float cleat_down_to_half(float value) {
    const uint gap = max(as_uint(value) & 0x7F800000U, as_uint(0x1p-14f)) - (10U << 23);
    return floor(value * as_float(0x7F000000U - gap)) * as_float(gap);
}

HELPER void cleat_draw(PARAMETERS, INDEX number) {
    OPEN
    const uint4 block = cleat_words(stream, skipped, number);
    const uint words[4] = {block.x, block.y, block.z, block.w};
    union { OUT items[EACH]; PACK whole; } drawn;
    UNROLLED for (uint k = 0; k < EACH; ++k) {
#if NORMAL
        // The Box-Muller transform turns two uniform fractions into two normal numbers.
        const V radius = sqrt(-2 * log(1 - FRACTION(k & ~1U)));
        const V turns = 2 * FRACTION(k | 1);
#if WARPS && !WIDE // NVIDIA's native sine and cosine are accurate to 2^-21 from -pi to pi
        const V part = -(k % 2 == 0 ? native_cos((turns - 1) * M_PI_F) : native_sin((turns - 1) * M_PI_F));
#else
        const V part = k % 2 == 0 ? cospi(turns) : sinpi(turns);
#endif
        drawn.items[k] = OUT_PUT(mean + deviation * radius * part);
#elif REAL
        // Rounding to the nearest number would favour the last number over the first.
        const V steps = BELOW_SPAN(k), nearest = low + steps;
        const V value = (nearest - low > steps ? NEXT_BELOW(nearest) : nearest) * scale * second_scale;
        drawn.items[k] = OUT_PUT(sizeof(OUT) == 2 ? cleat_down_to_half(value) : value);
#elif WIDE
        const ulong middle = PAIR(0) * span;
        drawn.items[k] = low + (span == 0 ? PAIR(0) : mul_hi(PAIR(0), span) + (middle + mul_hi(PAIR(1), span) < middle));
#elif EACH == 2
        const uint middle = words[2 * k] * span;
        const uint carry = middle + HIGH_WORD(words[2 * k + 1], span) < middle;
        drawn.items[k] = low + (span == 0 ? words[2 * k] : HIGH_WORD(words[2 * k], span) + carry);
#else
        drawn.items[k] = words[k];
#endif
    }
    global OUT* to = out + number * EACH;
    if (aligned && number < size / EACH) {
        *(global PACK*)to = drawn.whole;
        return;
    }
    UNROLLED for (uint k = 0; k < EACH; ++k)
        if (number * EACH + k < size)
            to[k] = drawn.items[k];
}
#define STEP(i) cleat_draw(PASS, i)
)";

/// A Feistel network permutes the numbers of `bits` bits, and is applied repeatedly until the result is a valid index.
/// The network adds its halves, because exclusive or would reach only the even permutations.
inline constexpr std::string_view shuffle_source = R"(
HELPER uint cleat_mix(uint value) {
    value = (value ^ value >> 16) * 0x85EBCA6BU;
    value = (value ^ value >> 13) * 0xC2B2AE35U;
    return value ^ value >> 16;
}

HELPER INDEX cleat_permuted(uint4 block, uint bits, INDEX i) {
    const uint keys[4] = {block.x, block.y, block.z, block.w};
    const uint low_bits = bits / 2;
    const uint low_mask = ~0U >> (32 - low_bits), high_mask = ~0U >> (32 - (bits - low_bits));
    uint low = i & low_mask, high = i >> low_bits;
    UNROLLED for (uint turn = 0; turn < 12; turn += 2) {
        high = (high + cleat_mix(low + keys[turn % 4] + turn * 0x9E3779B9U)) & high_mask;
        low = (low + cleat_mix(high + keys[turn % 4 + 1] + turn * 0x9E3779B9U)) & low_mask;
    }
    return (INDEX)high << low_bits | low;
}

// A CPU takes a whole tile through each round, which vectorises.
#define AT_ONCE (GROUP == 1 ? TILE : 1)
HELPER void cleat_shuffle(PARAMETERS, global const X* spare, INDEX first, uint count) {
    OPEN
    const uint4 block = cleat_words(stream, skipped, 0);
    INDEX from[AT_ONCE], to[AT_ONCE];
    for (uint k = 0; k < count; ++k)
        from[k] = to[k] = first + k;
    while (count != 0) {
        for (uint k = 0; k < min(count, (uint)AT_ONCE); ++k)
            from[k] = cleat_permuted(block, bits, from[k]);
        uint left = 0;
        for (uint k = 0; k < min(count, (uint)AT_ONCE); ++k) {
            const INDEX source = from[k], target = to[k];
            if (GROUP == 1 || source < n)
                x[target] = spare[source < n ? source : 0];
            from[AT_ONCE == 1 ? 0 : left] = source;
            to[AT_ONCE == 1 ? 0 : left] = target;
            left += source >= n;
        }
        count = left;
    }
}
#if GROUP == 1
#define STEPS(first, count) cleat_shuffle(PASS, AT(const X, spare, 0), first, count)
#else
#define STEP(i) cleat_shuffle(PASS, AT(const X, spare, 0), i, 1)
#endif
)";

} // namespace cleat::inline CLEAT_ABI::detail
