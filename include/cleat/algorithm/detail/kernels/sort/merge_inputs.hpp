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
HELPER void cleat_put_value(cleat_args args, bool to_spare, INDEX place, VALUE value) {
    cleat_store_out(args, place, value);
}
#endif
)";

/// The values of `merge_by_key`.
inline constexpr std::string_view merge_values_source = R"(
HELPER VALUE cleat_value(cleat_args args, cleat_pair pair, bool is_second, INDEX k, INDEX place) {
    return is_second ? cleat_load_second_values(args, k) : cleat_load_first_values(args, k);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
