/// \file
/// How kernels compare two elements of `x`.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Compares scalars by value. X holds the bits of a scalar, and RANK maps them to an unsigned number in sort order.
inline constexpr std::string_view scalar_order_source = R"(
#define OWN_ORDER 1
#define SIGN_BIT ((X)((X)1 << (8 * sizeof(X) - 1)))
#define FLIP ((X)((SIGNED_KEYS ? SIGN_BIT : 0) ^ (DESCENDS ? (X)-1 : 0)))
#if FRACTION_BITS
#define INFINITY_BITS ((X)((SIGN_BIT - 1) >> FRACTION_BITS << FRACTION_BITS))
#define IS_NAN(key) ((X)((key) & ~SIGN_BIT) > INFINITY_BITS)
#define LAST_KEY (DESCENDS ? (X)(SIGN_BIT | INFINITY_BITS) : (X)-1)

// Maps -infinity to 0, both zeros to the same number, and every NaN to the highest number.
HELPER X cleat_ordered(X key) {
    const X magnitude = key & ~SIGN_BIT;
    return IS_NAN(key) ? (X)-1 : key & SIGN_BIT ? INFINITY_BITS - magnitude : INFINITY_BITS + magnitude;
}
#define RANK(key) ((X)(cleat_ordered(key) ^ FLIP))
#define EQUAL(a, b) (cleat_ordered(a) == cleat_ordered(b))
#else
#define IS_NAN(key) false
#define LAST_KEY ((X)~FLIP)
#define RANK(key) ((X)((key) ^ FLIP))
#define EQUAL(a, b) ((a) == (b))
#endif

#if FRACTION_BITS > 10 && WARPS // NVIDIA's devices have double, and keep denormals
#if FRACTION_BITS == 23
#define AS_REAL as_float
#else
#define AS_REAL as_double
#endif
#define ASCENDS(a, b) (!(AS_REAL(a) >= AS_REAL(b)) & (AS_REAL(a) == AS_REAL(a)))
#define LESS(a, b) (DESCENDS ? ASCENDS(b, a) : ASCENDS(a, b))
#else
#define LESS(a, b) (RANK(a) < RANK(b))
#endif
)";

inline constexpr std::string_view snippet_order_source = R"(
#define LESS(a, b) COMPARE(X_GET(a), X_GET(b))
#define EQUAL LESS
)";

} // namespace cleat::inline CLEAT_ABI::detail
