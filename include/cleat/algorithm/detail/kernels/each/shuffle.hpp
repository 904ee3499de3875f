/// \file
/// The step of `Random::shuffle`, which takes each element from a random place in a copy of the data.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// A Feistel network permutes the numbers of `bits` bits, and is applied repeatedly until the result is a valid index.
/// The network adds its halves, because exclusive or would reach only the even permutations.
inline constexpr std::string_view permutation_source = R"(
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
)";

inline constexpr std::string_view shuffle_source = R"(
HELPER void cleat_step(cleat_args args, COUNTER i) {
    const uint4 block = cleat_words(args->stream, args->skipped, 0);
    INDEX source = i;
    do
        source = cleat_permuted(block, args->bits, source);
    while (source >= args->n);
    cleat_store_out(args, i, cleat_load_values(args, source));
}
)";

/// A CPU takes a whole tile through each round, which is vectorised.
inline constexpr std::string_view shuffle_cpu_source = R"(
HELPER void cleat_steps(cleat_args args, cleat_span tile) {
    const uint4 block = cleat_words(args->stream, args->skipped, 0);
    INDEX sources[TILE], targets[TILE];
    uint count = tile.end - tile.begin;
    for (uint k = 0; k < count; ++k)
        sources[k] = targets[k] = tile.begin + k;
    while (count != 0) {
        for (uint k = 0; k < count; ++k)
            sources[k] = cleat_permuted(block, args->bits, sources[k]);
        uint left = 0;
        for (uint k = 0; k < count; ++k) {
            const INDEX source = sources[k], target = targets[k];
            cleat_store_out(args, target, cleat_load_values(args, source < args->n ? source : 0));
            sources[left] = source;
            targets[left] = target;
            left += source >= args->n;
        }
        count = left;
    }
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
