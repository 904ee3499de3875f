/// \file
/// The kinds of sum. Each defines the type `cleat_sum`, joins an earlier sum with a later sum, and loads the sums of
/// single elements, which are called items. An operation has no known identity, so kernels never pad their input.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Combines the `values` by the operation.
inline constexpr std::string_view value_sum_source = R"(
typedef VALUE cleat_sum;

HELPER cleat_sum cleat_join(cleat_args args, cleat_sum a, cleat_sum b) { return cleat_operation(args, a, b); }
HELPER cleat_sum cleat_item(cleat_args args, COUNTER i) { return cleat_load_values(args, i); }
HELPER void cleat_items(cleat_args args, cleat_run run, cleat_sum* items) { cleat_load_values_run(args, run, items); }
)";

/// Adds counts. It loads no items.
inline constexpr std::string_view count_sum_source = R"(
typedef INDEX cleat_sum;

HELPER cleat_sum cleat_join(cleat_args args, cleat_sum a, cleat_sum b) { return a + b; }
)";

/// The items of a sum that counts the flagged elements.
inline constexpr std::string_view flag_items_source = R"(
HELPER cleat_sum cleat_item(cleat_args args, COUNTER i) { return cleat_flag(args, i); }

HELPER void cleat_items(cleat_args args, cleat_run run, cleat_sum* items) {
    const uint flags = cleat_flags_of_run(args, run);
    UNROLLED for (uint k = 0; k < RUN; ++k)
        items[k] = flags >> k & 1;
}
)";

/// Counts the flagged elements, and combines the `values` from the last flagged element on.
inline constexpr std::string_view flagged_sum_source = R"(
typedef struct { INDEX count; VALUE value; } cleat_sum;

HELPER cleat_sum cleat_join(cleat_args args, cleat_sum a, cleat_sum b) {
    if (b.count == 0)
        b.value = cleat_operation(args, a.value, b.value);
    b.count += a.count;
    return b;
}

HELPER void cleat_items(cleat_args args, cleat_run run, cleat_sum* items) {
    VALUE values[RUN];
    cleat_load_values_run(args, run, values);
    const uint flags = cleat_flags_of_run(args, run);
    UNROLLED for (uint k = 0; k < RUN; ++k) {
        items[k].count = flags >> k & 1;
        items[k].value = values[k];
    }
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
