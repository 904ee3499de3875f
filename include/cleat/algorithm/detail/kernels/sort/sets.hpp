/// \file
/// How a set operation decides which of the merged keys belong to the result.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// The n-th of some equal keys in one input is matched if the other input has an n-th such key too. Among equal keys,
/// those of the first input are merged first. `keeps` has a bit for each of the four cases: an unmatched and a matched
/// key of the first input, and then those of the second.
inline constexpr std::string_view set_members_source = R"(
// Returns how many keys are equal to `key` just before position `end` of one input. The search takes growing steps.
HELPER INDEX cleat_equal_before(cleat_args args, cleat_pair pair, bool is_second, INDEX end, KEY key) {
    INDEX equal = 0, most = end;
    for (INDEX step = 1; equal < most; step = min(2 * step, most) * 2) {
        const INDEX tried = equal + min(step, (most - equal + 1) / 2);
        const bool is_less = cleat_less(args, cleat_key(args, pair, is_second, end - tried), key);
        most = is_less ? tried - 1 : most;
        equal = is_less ? equal : tried;
    }
    return equal;
}

// Returns whether a key of the first input equals element `k` of the second, which is not less than the key. The answer
// is not needed, and is false, if all the keys of the first input are kept.
HELPER bool cleat_is_matched(cleat_args args, cleat_pair pair, KEY key, INDEX k) {
    return args->keeps % 4 != 3 && k < pair.end - pair.middle && !cleat_less(args, key, cleat_key(args, pair, true, k));
}

HELPER bool cleat_keeps(cleat_args args, bool is_second, bool is_matched) {
    return args->keeps >> (2 * is_second + is_matched) & 1;
}
)";

/// On a CPU, the merge has values, which say whether each key is kept.
inline constexpr std::string_view set_values_cpu_source = R"(
HELPER VALUE cleat_value(cleat_args args, cleat_pair pair, bool is_second, INDEX k, INDEX place) {
    const KEY key = cleat_key(args, pair, is_second, k);
    const INDEX passed = is_second ? k : place - k; // the keys of the second input that come before this key
    const INDEX firsts = cleat_equal_before(args, pair, false, place - passed, key);
    return cleat_keeps(args, is_second,
                       is_second ? cleat_equal_before(args, pair, true, passed, key) < firsts
                                 : cleat_is_matched(args, pair, key, passed + firsts));
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
