/// \file
/// A chain: one launch in which each group gets its carry, the sum of all the earlier groups, from the board.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// The board begins with one slot for each block of CHAIN_BLOCK groups, which the block's last group writes without
/// waiting for any other block. A group reads the previous block's slots one by one, because that block's sum would
/// arrive later.
inline constexpr std::string_view chain_source = R"(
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
)";

} // namespace cleat::inline CLEAT_ABI::detail
