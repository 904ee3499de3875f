/// \file
/// The steps of the algorithms that treat each element independently. The kernel in each.hpp runs them.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view iota_source = R"(
#define FUNCTION(i) (start + (V)(i))
)";

inline constexpr std::string_view gather_source = R"(
#define STEP(i) if (WITHIN(indices[i], size)) out[i] = x[indices[i]]; else NOTE_BAD(i)
#if GROUP == 1 // a loop with no branch has more loads in flight
#define STEPS(first, count) {                                                  \
        const size_t stop = (size_t)(first) + (count);                         \
        uint strays = 0;                                                       \
        for (size_t i = first; i < stop; ++i)                                  \
            strays |= !WITHIN(indices[i], size);                               \
        for (size_t i = first; strays != 0 && i < stop; ++i)                   \
            STEP(i);                                                           \
        for (size_t i = first; strays == 0 && i < stop; ++i)                   \
            out[i] = x[indices[i]];                                            \
    }
#endif
)";

/// If several elements of more than one word go to the same index, the result could be a mix of their words. A first
/// pass therefore picks one element for each index.
inline constexpr std::string_view scatter_source = R"(
#if HAS_SPARE
#define STEP(i)                                                \
    if (!WITHIN(indices[i], size)) {                           \
        NOTE_BAD(i);                                           \
        continue;                                              \
    }                                                          \
    global uint* picked = AT(uint, spare, 0) + indices[i];     \
    if (pass == 0)                                             \
        atomic_xchg(picked, (uint)i);                          \
    else if (*picked == (uint)i)                               \
        out[indices[i]] = x[i]
#else
#define STEP(i) if (WITHIN(indices[i], size)) out[indices[i]] = x[i]; else NOTE_BAD(i)
#endif
)";

inline constexpr std::string_view reverse_source = R"(
#define STEP(i)                                  \
    const X low = x[i], high = x[size - 1 - i];  \
    x[i] = high;                                 \
    x[size - 1 - i] = low
#if GROUP == 1 // a loop vectorises if its ranges cannot overlap
#define STEPS(first, count)                                                    \
    if (sizeof(X) <= 16 && (count) == TILE) {                                  \
        X ends[2][sizeof(X) <= 16 ? TILE : 1];                                 \
        global X* sides[2] = {x + (first), x + (size - (first) - TILE)};       \
        UNROLLED for (uint side = 0; side < 2; ++side)                         \
            for (size_t k = 0; k < TILE; ++k)                                  \
                ends[side][k] = sides[side][TILE - 1 - k];                     \
        UNROLLED for (uint side = 0; side < 2; ++side)                         \
            for (size_t k = 0; k < TILE; ++k)                                  \
                sides[side][k] = ends[1 - side][k];                            \
    } else {                                                                   \
        for (size_t i = first; i < (size_t)(first) + (count); ++i) {           \
            STEP(i);                                                           \
        }                                                                      \
    }
#endif
)";

/// The binary search of `lower_bound` and `upper_bound`. `x` holds the elements to search for.
inline constexpr std::string_view bound_source = R"(
#define STEP(i)                                                                                      \
    const X key = x[i];                                                                              \
    INDEX low = 0, high = size;                                                                      \
    SEARCH(INDEX, low, high, probe, UPPER ? LESS(key, sorted[probe]) : !LESS(sorted[probe], key))    \
    out[i] = low
)";

} // namespace cleat::inline CLEAT_ABI::detail
