/// \file
/// The sum that finds the least or the greatest key. Of two equal keys the earlier wins, so the order of combining does
/// not matter. A NaN gets the index `n`, which loses to every other index.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Finds the key of the lowest rank.
inline constexpr std::string_view scalar_extreme_source = R"(
typedef struct { HELD_KEY key; INDEX at; } cleat_sum;

HELPER cleat_sum cleat_candidate(cleat_args args, KEY key, INDEX i) {
    cleat_end_block(args);
    return (cleat_sum){cleat_is_nan(key) ? (KEY)-1 : cleat_rank(key), cleat_is_nan(key) ? args->n : i};
}

HELPER cleat_sum cleat_join(cleat_args args, cleat_sum a, cleat_sum b) {
    const bool takes_b = (b.key < a.key) | ((b.key == a.key) & (b.at < a.at));
    return (cleat_sum){takes_b ? b.key : a.key, takes_b ? b.at : a.at};
}

// A quick test for a CPU, which is vectorised. Most tiles hold no key that beats the best key found before them.
HELPER bool cleat_skips(cleat_args args, cleat_sum best, COUNTER begin, COUNTER end) {
    KEY least = -1;
    for (COUNTER i = begin; i < end; ++i) {
        const KEY key = cleat_candidate(args, cleat_load_keys(args, i), i).key;
        least = key < least ? key : least;
    }
    return best.at != args->n && least >= best.key;
}
)";

inline constexpr std::string_view snippet_extreme_source = R"(
typedef struct { HELD_KEY key; INDEX at; } cleat_sum;

HELPER cleat_sum cleat_candidate(cleat_args args, KEY key, INDEX i) {
    cleat_end_block(args);
#ifdef KEY_AS_REAL
    return (cleat_sum){key, isnan(KEY_AS_REAL(key)) ? args->n : i};
#else
    return (cleat_sum){key, i};
#endif
}

HELPER cleat_sum cleat_join(cleat_args args, cleat_sum a, cleat_sum b) {
    const cleat_sum earlier = a.at < b.at ? a : b, later = a.at < b.at ? b : a;
    const bool takes_later = later.at != args->n && (GREATEST ? cleat_less(args, earlier.key, later.key)
                                                              : cleat_less(args, later.key, earlier.key));
    return takes_later ? later : earlier;
}
)";

inline constexpr std::string_view extreme_source = R"(
HELPER cleat_sum cleat_item(cleat_args args, COUNTER i) { return cleat_candidate(args, cleat_load_keys(args, i), i); }

HELPER void cleat_items(cleat_args args, cleat_run run, cleat_sum* items) {
    KEY keys[RUN];
    cleat_load_keys_run(args, run, keys);
    UNROLLED for (uint k = 0; k < RUN; ++k)
        items[k] = cleat_candidate(args, keys[k], run.first + k);
}

HELPER void cleat_finish(cleat_args args, COUNTER place, cleat_sum total, bool is_empty) {
    cleat_store_out(args, place, is_empty ? args->n : total.at);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
