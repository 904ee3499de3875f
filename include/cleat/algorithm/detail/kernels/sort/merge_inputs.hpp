/// \file
/// Where `merge` finds its elements: in the inputs `first` and `second`, which are one pair that takes one pass.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view merge_inputs_source = R"(
HELPER cleat_span cleat_segment_across(cleat_args args, INDEX tile) { return (cleat_span){0, args->n}; }
HELPER bool cleat_takes_part(cleat_span segment, uint pass) { return true; }

HELPER cleat_pair cleat_pair_at(cleat_args args, cleat_span segment, INDEX tile, uint pass) {
    return (cleat_pair){0, args->first_size, args->n, false};
}

HELPER KEY cleat_key(cleat_args args, cleat_pair pair, bool is_second, INDEX k) {
    return is_second ? cleat_load_second(args, k) : cleat_load_first(args, k);
}

HELPER void cleat_put_key(cleat_args args, bool to_spare, INDEX place, KEY key) { cleat_store_kept(args, place, key); }

#if HAS_VALUES
HELPER void cleat_put_value(cleat_args args, bool to_spare, INDEX place, VALUE value) { cleat_store_out(args, place, value); }
#endif
)";

/// The values of `merge_by_key`.
inline constexpr std::string_view merge_values_source = R"(
HELPER VALUE cleat_value(cleat_args args, cleat_pair pair, bool is_second, INDEX k, INDEX place) {
    return is_second ? cleat_load_second_values(args, k) : cleat_load_first_values(args, k);
}
)";

/// The values of a set operation, which say whether each merged key belongs to the result. The n-th of some equal keys
/// in one input is matched if the other input has an n-th such key too. `keeps` has a bit for each of the four cases:
/// an unmatched and a matched key of the first input, and then those of the second.
inline constexpr std::string_view set_values_source = R"(
HELPER bool cleat_follows(cleat_args args, cleat_pair pair, bool is_second, INDEX k, KEY key) {
    return cleat_less(args, cleat_key(args, pair, is_second, k), key);
}

// Returns the number of equal keys before key `k` in its own input. A long search starts from the whole input, so that
// neighbouring work-items probe the same keys.
HELPER INDEX cleat_equal_before(cleat_args args, cleat_pair pair, bool is_second, INDEX k, KEY key) {
    if (k == 0 || cleat_follows(args, pair, is_second, k - 1, key))
        return 0;
    const bool is_near = k >= 32 && cleat_follows(args, pair, is_second, k - 32, key);
    INDEX low = is_near ? k - 31 : 0, high = is_near ? k - 1 : is_second ? pair.end - pair.middle : pair.middle;
    while (low < high) {
        const INDEX probe = low + (high - low) / 2;
        const bool is_past = !cleat_follows(args, pair, is_second, probe, key);
        high = is_past ? probe : high;
        low = is_past ? low : probe + 1;
    }
    return k - low;
}

HELPER VALUE cleat_value(cleat_args args, cleat_pair pair, bool is_second, INDEX k, INDEX place) {
    const uint keeps = args->keeps >> (is_second ? 2 : 0) & 3;
    if (keeps == 0 || keeps == 3)
        return keeps & 1;
    const KEY key = cleat_key(args, pair, is_second, k);
    const INDEX earlier = cleat_equal_before(args, pair, is_second, k, key);
    // Among equal keys, those of the first input are merged first.
    const INDEX partner = is_second ? place - k - 1 - earlier : place - k + earlier;
    if (partner >= (is_second ? pair.middle : pair.end - pair.middle))
        return keeps & 1;
    const KEY other = cleat_key(args, pair, !is_second, partner);
    return keeps >> !cleat_less(args, is_second ? other : key, is_second ? key : other) & 1;
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
