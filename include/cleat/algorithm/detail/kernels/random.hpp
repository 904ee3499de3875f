/// \file
/// The generator and the distributions of `Random`.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011).
/// `stream` holds the key and the counter of this call's first block. Earlier calls used `skipped` words of that block.
inline constexpr std::string_view philox_source = R"(
HELPER uint4 cleat_philox(uint2 key, uint low, uint high) {
    uint4 words = (uint4)(low, high, 0, 0);
    UNROLLED for (uint turn = 0; turn < 10; ++turn) {
        words = (uint4)(cleat_high_word(0xCD9E8D57U, words.z) ^ words.y ^ key.x, 0xCD9E8D57U * words.z,
                        cleat_high_word(0xD2511F53U, words.x) ^ words.w ^ key.y, 0xD2511F53U * words.x);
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

HELPER uint cleat_word(uint4 words, uint k) { return k == 0 ? words.x : k == 1 ? words.y : k == 2 ? words.z : words.w; }
)";

/// Each distribution returns element `k` of the elements that four words make, whose first word is the most
/// significant. An integer is the lowest value `p.x` plus the span `p.y` times the fraction that its words make,
/// rounded down. A span of 0 means the type's whole range.
inline constexpr std::string_view random_uint_source = R"(
HELPER uint cleat_random_bits(uint4 words, uint k, uint4 p) { return cleat_word(words, k); }

HELPER uint cleat_uniform_uint(uint4 words, uint k, uint4 p) {
    const uint high = cleat_word(words, 2 * k), low = cleat_word(words, 2 * k + 1);
    const uint middle = high * p.y;
    return p.x + (p.y == 0 ? high : cleat_high_word(high, p.y) + (middle + cleat_high_word(low, p.y) < middle));
}
)";

inline constexpr std::string_view random_ulong_source = R"(
HELPER ulong cleat_uniform_ulong(uint4 words, uint k, ulong4 p) {
    const ulong high = upsample(words.x, words.y), low = upsample(words.z, words.w);
    const ulong middle = high * p.y;
    return p.x + (p.y == 0 ? high : mul_hi(high, p.y) + (middle + mul_hi(low, p.y) < middle));
}
)";

/// A uniform floating-point number is such an integer, rounded down to the element's precision and scaled by the powers
/// of two `p.z` and `p.w`. Rounding to the nearest number would favour the last number over the first. For a normal
/// number, `p.x` is the mean and `p.y` is the deviation, and the Box-Muller transform makes two numbers of two
/// fractions.
inline constexpr std::string_view random_float_source = R"(
HELPER float cleat_uniform_float(uint4 words, uint k, float4 p) {
#pragma OPENCL FP_CONTRACT OFF
    const float steps = (int)cleat_high_word(cleat_word(words, k), (uint)p.y), nearest = p.x + steps;
    return (nearest - p.x > steps ? as_float(as_int(nearest) + (nearest < 0 ? 1 : -1)) : nearest) * p.z * p.w;
}

// Rounds down to a multiple of the gap between two halves, which is 2^-10 of the leading bit and at least 2^-24.
HELPER float cleat_uniform_half(uint4 words, uint k, float4 p) {
    const float value = cleat_uniform_float(words, k, p);
    const uint gap = max(as_uint(value) & 0x7F800000U, as_uint(0x1p-14f)) - (10U << 23);
    return floor(value * as_float(0x7F000000U - gap)) * as_float(gap);
}

HELPER float cleat_normal_float(uint4 words, uint k, float4 p) {
#pragma OPENCL FP_CONTRACT OFF
    const float radius = sqrt(-2 * log(1 - (float)(cleat_word(words, k & ~1U) >> 8) * 0x1p-24f));
    const float turns = 2 * ((float)(cleat_word(words, k | 1) >> 8) * 0x1p-24f);
#if WARPS // NVIDIA's native sine and cosine are accurate to 2^-21 from -pi to pi
    const float part = -(k % 2 == 0 ? native_cos((turns - 1) * M_PI_F) : native_sin((turns - 1) * M_PI_F));
#else
    const float part = k % 2 == 0 ? cospi(turns) : sinpi(turns);
#endif
    return p.x + p.y * radius * part;
}
)";

inline constexpr std::string_view random_double_source = R"(
HELPER double cleat_uniform_double(uint4 words, uint k, double4 p) {
#pragma OPENCL FP_CONTRACT OFF
    const ulong pair = upsample(cleat_word(words, 2 * k), cleat_word(words, 2 * k + 1));
    const double steps = (long)mul_hi(pair, (ulong)p.y), nearest = p.x + steps;
    return (nearest - p.x > steps ? as_double(as_long(nearest) + (nearest < 0 ? 1 : -1)) : nearest) * p.z * p.w;
}

HELPER double cleat_normal_double(uint4 words, uint k, double4 p) {
#pragma OPENCL FP_CONTRACT OFF
    const double radius = sqrt(-2 * log(1 - (double)(upsample(words.x, words.y) >> 11) * 0x1p-53));
    const double turns = 2 * ((double)(upsample(words.z, words.w) >> 11) * 0x1p-53);
    return p.x + p.y * radius * (k == 0 ? cospi(turns) : sinpi(turns));
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
