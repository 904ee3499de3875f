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

/// A chain: a single pass, in which each group scans one tile and gets its carry from the board. The board begins with
/// one slot for each block of CHAIN_BLOCK groups, which the block's last group writes without waiting for any other
/// block. A group reads the previous block's slots one by one, because that block's sum would arrive later.
inline constexpr std::string_view scan_chain_source = R"(
HELPER void cleat_publish(cleat_args args, cleat_sum total) {
    if (ID == 0 && cleat_group() + 1 != get_num_groups(0))
        cleat_post(args, get_num_groups(0) / CHAIN_BLOCK + cleat_group(), total);
}

HELPER cleat_sum cleat_carry(cleat_args args, local cleat_slots* slots, cleat_sum carry, cleat_sum total) {
    const uint number = cleat_group(), block = number / CHAIN_BLOCK, blocks = get_num_groups(0) / CHAIN_BLOCK;
    const bool ends_block = number % CHAIN_BLOCK == CHAIN_BLOCK - 1;
    _Pragma("unroll 1") for (uint turn = ends_block ? 0 : number != 0 ? 1 : 2; turn < 2; ++turn) {
        const uint first_block = turn == 0 ? block : max(block, 1U) - 1, leading = turn * first_block;
        const uint first = first_block * CHAIN_BLOCK;
        carry = cleat_collect(args, slots, leading, blocks + first, leading + number - first);
        if (turn == 0 && ID == 0)
            cleat_post(args, block, cleat_join(args, carry, total));
    }
    return carry;
}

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
