/// \file
/// The kernels of every scan and compaction. They call `cleat_scan_tile` for each tile. It is given the carry, which is
/// the sum of everything before the tile, and it returns the next tile's carry. The first tile's carry is BLANK.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Each group scans one chunk, starting from the sums of the earlier chunks.
inline constexpr std::string_view scan_chunks_source = R"(
HELPER void cleat_publish(cleat_args args, cleat_sum total) {}
HELPER cleat_sum cleat_carry(cleat_args args, local cleat_slots* slots, cleat_sum carry, cleat_sum total) {
    return carry;
}

KERNEL cleat_scan_chunks(PARAMETERS) {
    local cleat_tile tile;
    const cleat_arguments args = {ARGUMENTS};
    const cleat_span chunk = cleat_chunk(&args, cleat_group());
    cleat_sum carry = cleat_combine_sums(&args, &tile.slots, 0, cleat_group());
    for (INDEX at = chunk.begin; at < chunk.end; at += TILE) {
        carry = cleat_scan_tile(&args, &tile, cleat_span_from(at, TILE, chunk.end), carry);
        cleat_sync();
    }
    if (chunk.end == args.n && ID == 0)
        cleat_finish_scan(&args, carry);
}
)";

/// A single pass, in which each group of a chain scans one tile.
inline constexpr std::string_view scan_chain_source = R"(
KERNEL cleat_scan_chunks(PARAMETERS) {
    local cleat_tile tile;
    const cleat_arguments args = {ARGUMENTS};
    const cleat_span span = cleat_span_from(cleat_group() * TILE, TILE, args.n);
    const cleat_sum carry = cleat_scan_tile(&args, &tile, span, BLANK(cleat_sum));
    if (span.end == args.n && ID == 0)
        cleat_finish_scan(&args, carry);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
