/// \file
/// For each reduction and scan: what an element contributes to the sum, and how the total is stored.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Only work-item 0 finishes. The index is `ID` because Mesa 22's compiler crashes on a struct that is stored to
/// `*out`.
inline constexpr std::string_view reduce_source = R"(
#define FINISH(total, any) out[ID] = OUT_PUT(!any ? initial : seeded ? OPERATION(initial, total.value) : total.value)
)";

inline constexpr std::string_view passes_source = R"(
#define FLAGS 1
#define FLAG(element, previous, i) PREDICATE(X_GET(element), i)
)";

inline constexpr std::string_view begins_run_source = R"(
#define FLAGS 1
#define FLAG(element, previous, i) ((i) == 0 || !EQUAL(previous, element))
)";

inline constexpr std::string_view count_source = R"(
#define FINISH(total, any) *result = total.count
)";

inline constexpr std::string_view find_source = R"(
#define SUMS 1
#define COMMUTATIVE 1
#define V INDEX
#define FUNCTION(element, i) (PREDICATE(element, i) ? (INDEX)(i) : n)
#define OPERATION min
#define FINISH(total, any) *result = any ? total.value : n
)";

/// Finds the least or greatest element. Of two equal elements the earlier wins, so the order of combining does not
/// matter. A NaN gets the index `n`, which loses to every other index.
inline constexpr std::string_view extreme_source = R"(
#define SUMS 1
#define COMMUTATIVE 1
typedef struct { V key; INDEX at; } cleat_best;

HELPER cleat_best cleat_candidate(PARAMETERS, V key, INDEX i) {
#if OWN_ORDER
    return (cleat_best){IS_NAN(key) ? (V)-1 : RANK(key), IS_NAN(key) ? n : i};
#elif REAL
    return (cleat_best){key, isnan(key) ? n : i};
#else
    return (cleat_best){key, i};
#endif
}

HELPER cleat_best cleat_better(PARAMETERS, cleat_best a, cleat_best b) {
    OPEN
#if OWN_ORDER
    const bool later = (b.key < a.key) | ((b.key == a.key) & (b.at < a.at));
    return (cleat_best){later ? b.key : a.key, later ? b.at : a.at};
#else
    const cleat_best earlier = a.at < b.at ? a : b, later = a.at < b.at ? b : a;
    return later.at != n && (GREATEST ? COMPARE(earlier.key, later.key) : COMPARE(later.key, earlier.key)) ? later : earlier;
#endif
}

#if OWN_ORDER
// A quick test that vectorises. Most tiles hold no element that beats the best found before them.
HELPER bool cleat_none_better(PARAMETERS, cleat_best best, size_t begin, size_t end) {
    OPEN
    V least = -1;
    for (size_t i = begin; i < end; ++i) {
        const V key = cleat_candidate(PASS, x[i], i).key;
        least = key < least ? key : least;
    }
    return best.at != n && least >= best.key;
}
#define SKIPS(total, begin, end) cleat_none_better(PASS, total.value, begin, end)
#endif

#undef V
#define V cleat_best
#define FUNCTION(element, i) cleat_candidate(PASS, element, i)
#define OPERATION(a, b) cleat_better(PASS, a, b)
#define FINISH(total, any) *result = any ? total.value.at : n
)";

} // namespace cleat::inline CLEAT_ABI::detail
