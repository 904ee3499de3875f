/// \file
/// What each kind of scan stores, on any device. `cleat_scanned` is given the running sums before and after an element.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view scan_results_source = R"(
HELPER VALUE cleat_scanned(cleat_args args, bool is_flagged, VALUE before, VALUE after) {
    return args->exclusive ? before : after;
}

// Returns the sum that a tile starts from. An inclusive scan's first tile has none.
HELPER VALUE cleat_prefix(cleat_args args, cleat_span span, VALUE carry) {
    return !args->exclusive ? carry : span.begin == 0 ? args->initial : cleat_operation(args, args->initial, carry);
}

HELPER void cleat_finish_scan(cleat_args args, cleat_sum total) {}
)";

inline constexpr std::string_view scan_by_key_results_source = R"(
HELPER VALUE cleat_scanned(cleat_args args, bool is_flagged, VALUE before, VALUE after) {
    return !args->exclusive ? after : is_flagged ? args->initial : cleat_operation(args, args->initial, before);
}

HELPER void cleat_finish_scan(cleat_args args, cleat_sum total) {}
)";

/// The output `kept` has `room` elements, and what does not fit is dropped.
inline constexpr std::string_view select_results_source = R"(
HELPER void cleat_keep(cleat_args args, INDEX place, KEY key) {
    if (place < args->room)
        cleat_store_kept(args, place, key);
}

// A partition stores the other elements from the end of `kept` backwards.
HELPER void cleat_reject(cleat_args args, INDEX place, KEY key) { cleat_store_kept(args, args->n - 1 - place, key); }

HELPER void cleat_finish_scan(cleat_args args, cleat_sum total) { cleat_store_count(args, 0, total); }
)";

/// The total of a series of equal keys is stored when the next series begins.
inline constexpr std::string_view reduce_by_key_results_source = R"(
HELPER VALUE cleat_scanned(cleat_args args, bool is_flagged, VALUE before, VALUE after) { return before; }

HELPER void cleat_keep_total(cleat_args args, INDEX next_place, VALUE total) {
    if (next_place - 1 < args->room)
        cleat_store_out(args, next_place - 1, total);
}

HELPER void cleat_keep(cleat_args args, INDEX place, KEY key) {
    if (place < args->room)
        cleat_store_kept(args, place, key);
}

HELPER void cleat_finish_scan(cleat_args args, cleat_sum total) {
    cleat_store_count(args, 0, total.count);
    cleat_keep_total(args, total.count, total.value);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
