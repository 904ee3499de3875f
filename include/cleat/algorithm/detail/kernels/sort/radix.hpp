/// \file
/// What the kernels of the radix sort share. A pass over one digit counts each digit's keys in each chunk, scans the
/// counts, and scatters the keys.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view digits_source = R"(
enum { cleat_digits = 1 << DIGIT_BITS };

// Returns a number in the order of `cleat_rank`, whose digits the passes sort. It is all ones for `cleat_last_key`.
HELPER KEY cleat_digits_of(KEY key) {
#if WARPS && FRACTION_BITS == 23 // there, adding 0 makes both zeros the same, and every NaN the greatest
    uint bits;
    __asm__("add.rn.f32 %0, %1, 0f00000000;" : "=r"(bits) : "r"(key));
    const uint ascending = bits ^ ((int)bits >> 31 | cleat_sign_bit());
    return DESCENDS ? ~(ascending - ~(cleat_sign_bit() | cleat_infinity())) : ascending;
#else
    return cleat_rank(key);
#endif
}
HELPER uint cleat_digit(KEY key, uint pass) {
    return (uint)(cleat_digits_of(key) >> pass * DIGIT_BITS) & (cleat_digits - 1);
}
)";

/// The first pass also finds the digits in which keys differ. A pass over any other digit does nothing, so only the
/// device knows whether the data is in the spare copy.
///
/// The table holds a mask of the passes whose digits differ, each digit's total, each chunk's counts and each chunk's
/// mask. On a GPU it also holds, for each tile, the counts of the earlier keys in the tile's chunk.
inline constexpr std::string_view radix_source = R"(
HELPER global INDEX* cleat_totals(cleat_args args) { return args->table + 1; }
HELPER global INDEX* cleat_counts(cleat_args args, INDEX chunk) {
    return cleat_totals(args) + (size_t)(chunk + 1) * cleat_digits;
}
HELPER global INDEX* cleat_chunk_masks(cleat_args args) { return cleat_counts(args, args->chunks); }

HELPER global ushort* cleat_tile_counts(cleat_args args, INDEX tile) {
    return (global ushort*)(cleat_chunk_masks(args) + args->chunks) + (size_t)tile * cleat_digits;
}

HELPER bool cleat_is_needed(cleat_args args, uint pass) { return *args->table >> pass & 1; }

// Returns whether the data is in the spare copy when the pass begins.
HELPER bool cleat_is_spare(cleat_args args, uint pass) {
    return popcount((uint)*args->table & ((1U << pass) - 1)) % 2 != 0;
}

HELPER global KEY* cleat_keys(cleat_args args, bool is_spare) { return is_spare ? args->spare_keys : args->keys; }
#if HAS_VALUES
HELPER global VALUE* cleat_values(cleat_args args, bool is_spare) {
    return is_spare ? args->spare_values : args->values;
}
#endif
)";

/// Copies the data back if it has ended in the spare copy.
inline constexpr std::string_view radix_copy_back_source = R"(
HELPER void cleat_copy_chunk(cleat_args args, global uchar* to, global const uchar* from, size_t element) {
    const cleat_span chunk = cleat_chunk(args, cleat_group());
    const size_t begin = chunk.begin * element, end = chunk.end * element;
    const size_t bulk = args->aligned && begin % 16 == 0 ? (end - begin) / 16 : 0;
    _Pragma("unroll 2") for (size_t k = ID; k < bulk; k += GROUP)
        ((global uint4*)(to + begin))[k] = ((global const uint4*)(from + begin))[k];
    _Pragma("unroll 1") for (size_t k = begin + 16 * bulk + ID; k < end; k += GROUP)
        to[k] = from[k];
}

KERNEL cleat_copy_back(PARAMETERS) {
    const cleat_arguments args = {ARGUMENTS};
    if (!cleat_is_spare(&args, 31))
        return;
    cleat_copy_chunk(&args, (global uchar*)args.keys, (global uchar*)args.spare_keys, sizeof(KEY));
#if HAS_VALUES
    cleat_copy_chunk(&args, (global uchar*)args.values, (global uchar*)args.spare_values, sizeof(VALUE));
#endif
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
