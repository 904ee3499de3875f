/// \file
/// The sums of chunks, which one kernel leaves in the scratch memory `sums` for the next kernel.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Combines `count` sums, starting at the sum `from`. The result is BLANK if `count` is 0.
inline constexpr std::string_view combine_sums_source = R"(
HELPER global cleat_sum* cleat_sums(cleat_args args) { return (global cleat_sum*)args->sums; }

HELPER cleat_sum cleat_combine_sums(cleat_args args, local cleat_slots* slots, INDEX from, uint count) {
    const uint each = max((uint)cleat_divide_up(count, GROUP), 1U);
    const uint first = ID * each;
    cleat_sum sum = BLANK(cleat_sum);
    if (first < count)
        sum = cleat_sums(args)[from + first];
    for (uint i = first + 1; i < min(first + each, count); ++i)
        sum = cleat_join(args, sum, cleat_sums(args)[from + i]);
    cleat_scan_group(args, slots, sum, max((uint)cleat_divide_up(count, each), 1U), &sum);
    return sum;
}
)";

/// The chunks are summed last to first, so that a scan finds its first chunks still in the cache.
inline constexpr std::string_view sum_chunks_source = R"(
KERNEL cleat_sum_chunks(PARAMETERS) {
    local cleat_slots slots;
    const cleat_arguments args = {ARGUMENTS};
    const INDEX number = get_num_groups(0) - 1 - cleat_group();
    const cleat_sum total = cleat_sum_span(&args, &slots, cleat_chunk(&args, number));
    if (ID == 0)
        cleat_sums(&args)[number] = total;
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
