/// \file
/// The four kinds of scan on a GPU. Each is a block load, a scan over the group, and a block store.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view scan_gpu_source = R"(
HELPER cleat_sum cleat_scan_tile(cleat_args args, local cleat_tile* tile, cleat_span span, cleat_sum carry) {
    cleat_load_tile(args, tile, span);
    cleat_sum total;
    const VALUE before =
        cleat_scan_group(args, &tile->slots, cleat_sum_own_values(args, tile, span, 0), cleat_active(span), &total);
    cleat_publish(args, total);
    carry = cleat_carry(args, &tile->slots, carry, total);
    const bool is_carried = args->exclusive || span.begin != 0;
    VALUE prefix = cleat_prefix(args, span, carry);
    if (ID != 0)
        prefix = is_carried && ID < cleat_active(span) ? cleat_operation(args, prefix, before) : before;
    cleat_scan_own_values(args, tile, span, 0, prefix, is_carried || ID != 0);
    cleat_store_values(args, tile, span);
    return span.begin != 0 ? cleat_join(args, carry, total) : total;
}
)";

inline constexpr std::string_view select_gpu_source = R"(
HELPER cleat_sum cleat_scan_tile(cleat_args args, local cleat_tile* tile, cleat_span span, cleat_sum carry) {
    cleat_load_tile(args, tile, span);
    const uint flags = cleat_own_flags(tile, span);
    cleat_sum total;
    const cleat_sum before = cleat_scan_group(args, &tile->slots, popcount(flags), GROUP, &total);
    cleat_publish(args, total);
    cleat_compact_keys(tile, span, flags, ID == 0 ? 0 : before);
    carry = cleat_carry(args, &tile->slots, carry, total);
    cleat_store_compacted(args, tile, span, total, carry);
    return carry + total;
}
)";

inline constexpr std::string_view scan_by_key_gpu_source = R"(
HELPER cleat_sum cleat_scan_tile(cleat_args args, local cleat_tile* tile, cleat_span span, cleat_sum carry) {
    cleat_load_tile(args, tile, span);
    const uint flags = cleat_own_flags(tile, span);
    cleat_sum total;
    const cleat_sum before = cleat_sum_flagged_values(args, tile, span, flags, &total);
    carry = cleat_carry(args, &tile->slots, carry, total);
    cleat_scan_flagged_values(args, tile, span, flags, carry, before);
    cleat_store_values(args, tile, span);
    return span.begin != 0 ? cleat_join(args, carry, total) : total;
}
)";

inline constexpr std::string_view reduce_by_key_gpu_source = R"(
HELPER cleat_sum cleat_scan_tile(cleat_args args, local cleat_tile* tile, cleat_span span, cleat_sum carry) {
    cleat_load_tile(args, tile, span);
    const uint flags = cleat_own_flags(tile, span);
    cleat_sum total;
    const cleat_sum before = cleat_sum_flagged_values(args, tile, span, flags, &total);
    const uint place = ID == 0 ? 0 : before.count;
    cleat_compact_keys(tile, span, flags, place);
    carry = cleat_carry(args, &tile->slots, carry, total);
    if (flags != 0) // only the totals at the flags are stored
        cleat_scan_flagged_values(args, tile, span, flags, carry, before);
    cleat_compact_values(tile, flags, place);
    cleat_store_compacted(args, tile, span, total.count, carry.count);
    return span.begin != 0 ? cleat_join(args, carry, total) : total;
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
