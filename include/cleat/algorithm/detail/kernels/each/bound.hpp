/// \file
/// The step of `lower_bound` and `upper_bound`: a binary search for each of the `keys`.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view bound_source = R"(
HELPER void cleat_step(cleat_args args, COUNTER i) {
    const KEY key = cleat_load_keys(args, i);
    INDEX low = 0, high = args->size;
    while (low < high) {
        const INDEX probe = low + (high - low) / 2;
        const KEY found = cleat_load_sorted(args, probe);
        const bool is_past = UPPER ? cleat_less(args, key, found) : !cleat_less(args, found, key);
        high = is_past ? probe : high;
        low = is_past ? low : probe + 1;
    }
    cleat_store_out(args, i, low);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
