/// \file
/// Which elements are flagged. `cleat_flags_of_run` returns a bit for each element that the run has.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// The flags are an input.
inline constexpr std::string_view given_flags_source = R"(
HELPER bool cleat_flag(cleat_args args, COUNTER i) { return cleat_load_flags(args, i); }

HELPER uint cleat_flags_of_run(cleat_args args, cleat_run run) {
    uchar flags[RUN];
    cleat_load_flags_run(args, run, flags);
    uint bits = 0;
    UNROLLED for (uint k = 0; k < RUN; ++k)
        bits |= (uint)((flags[k] != 0) & (run.is_whole | (k <= run.last - run.first))) << k;
    return bits;
}
)";

/// The first element of each series of equal keys is flagged.
inline constexpr std::string_view key_flags_source = R"(
HELPER bool cleat_differs(cleat_args args, COUNTER i) {
    return !cleat_equal(args, cleat_load_keys(args, i - 1), cleat_load_keys(args, i));
}

HELPER bool cleat_flag(cleat_args args, COUNTER i) { return i == 0 || cleat_differs(args, i); }

HELPER uint cleat_flags_of_run(cleat_args args, cleat_run run) {
    KEY keys[RUN];
    cleat_load_keys_run(args, run, keys);
    const KEY previous = cleat_load_keys(args, max(run.first, (INDEX)1) - 1);
    uint bits = (run.first == 0) | !cleat_equal(args, previous, keys[0]);
    UNROLLED for (uint k = 1; k < RUN; ++k)
        bits |= (uint)(!cleat_equal(args, keys[k - 1], keys[k]) & (run.is_whole | (k <= run.last - run.first))) << k;
    return bits;
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
