/// \file
/// How kernels compare two keys.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Compares scalars by value. A KEY holds the bits of a scalar, and `cleat_rank` maps them to an unsigned number in
/// sort order. FRACTION_BITS is 0 for integers.
inline constexpr std::string_view scalar_order_source = R"(
HELPER KEY cleat_sign_bit(void) { return (KEY)1 << (8 * sizeof(KEY) - 1); }
HELPER KEY cleat_flipped(KEY key) { return key ^ (SIGNED_KEYS ? cleat_sign_bit() : 0) ^ (DESCENDS ? (KEY)-1 : 0); }
HELPER KEY cleat_infinity(void) { return (KEY)(cleat_sign_bit() - 1) >> FRACTION_BITS << FRACTION_BITS; }
HELPER bool cleat_is_nan(KEY key) { return FRACTION_BITS != 0 && (KEY)(key & ~cleat_sign_bit()) > cleat_infinity(); }

// In ascending order, -infinity has the rank 0, both zeros have the same rank, and every NaN has the highest rank.
HELPER KEY cleat_rank(KEY key) {
    const KEY magnitude = key & ~cleat_sign_bit();
    const KEY number = key & cleat_sign_bit() ? cleat_infinity() - magnitude : cleat_infinity() + magnitude;
    return cleat_flipped(FRACTION_BITS == 0 ? key : cleat_is_nan(key) ? (KEY)-1 : number);
}

// Returns a key that no other key sorts after.
HELPER KEY cleat_last_key(void) {
    return FRACTION_BITS != 0 && DESCENDS ? cleat_sign_bit() | cleat_infinity() : cleat_flipped(-1);
}

HELPER bool cleat_equal(cleat_args args, KEY a, KEY b) { return cleat_rank(a) == cleat_rank(b); }

HELPER bool cleat_less(cleat_args args, KEY a, KEY b) {
#if WARPS && FRACTION_BITS == 23 // NVIDIA's devices have double, and keep denormals
    const float low = as_float(DESCENDS ? b : a), high = as_float(DESCENDS ? a : b);
    return !(low >= high) & (low == low);
#elif WARPS && FRACTION_BITS == 52
    const double low = as_double(DESCENDS ? b : a), high = as_double(DESCENDS ? a : b);
    return !(low >= high) & (low == low);
#else
    return cleat_rank(a) < cleat_rank(b);
#endif
}
)";

/// The user's comparison is an order or an equality, whichever the algorithm needs.
inline constexpr std::string_view snippet_order_source = R"(
HELPER bool cleat_less(cleat_args args, KEY a, KEY b) { return cleat_comparison(args, a, b); }
HELPER bool cleat_equal(cleat_args args, KEY a, KEY b) { return cleat_comparison(args, a, b); }
)";

/// The user's order of structs, if a KEY holds a struct's bytes in wide words.
inline constexpr std::string_view words_order_source = R"(
HELPER bool cleat_less(cleat_args args, KEY a, KEY b) {
    const union { KEY words; cleat_compared whole; } first = {a}, second = {b};
    return cleat_comparison(args, first.whole, second.whole);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
