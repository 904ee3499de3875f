/// \file
/// How a GPU's work-group sums a span of elements.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view span_gpu_source = R"(
HELPER cleat_sum cleat_sum_in_group(cleat_args args, local cleat_slots* slots, cleat_span span) {
    const cleat_share share = cleat_share_span(span, ID, popcount(GROUP - 1U));
    cleat_sum total;
    cleat_scan_group(args, slots, cleat_sum_share(args, span, share), max(share.active, 1U), &total);
    return total;
}

// Returns BLANK for an empty span. If the order matters, the group goes tile by tile, to keep its loads close together.
HELPER cleat_sum cleat_sum_span(cleat_args args, local cleat_slots* slots, cleat_span span) {
#if COMMUTATIVE
    return cleat_sum_in_group(args, slots, span);
#else
    cleat_sum total = BLANK(cleat_sum);
    for (INDEX at = span.begin; at < span.end; at += TILE) {
        const cleat_sum sum = cleat_sum_in_group(args, slots, cleat_span_from(at, TILE, span.end));
        total = at == span.begin ? sum : cleat_join(args, total, sum);
    }
    return total;
#endif
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
