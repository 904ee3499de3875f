/// \file
/// The chain: work-groups of one launch pass their sums to later groups, so that a reduction or a scan is one pass.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// A group waits for earlier groups, so this source is only for drivers whose groups start in order and keep running.
///
/// The `board` is the global memory in which groups publish their sums. The `stamp` is a number that differs for each
/// launch. A slot of the board stores each 32 bits of a sum together with the stamp, so a reader needs no fence and the
/// board needs no clearing. A group combines the same sums in the same order, whenever they arrive.
inline constexpr std::string_view chain_source = R"(
#if CHAINED
#define SLOT_WORDS DIVIDE_UP(sizeof(cleat_sum), 4)
#define SLOT(number) (AT(volatile ulong, board, 0) + (size_t)(number) * SLOT_WORDS)
typedef union { uint words[SLOT_WORDS]; cleat_sum sum; } cleat_posted;

HELPER void cleat_post(global uchar* board, uint stamp, uint number, cleat_sum sum) {
    cleat_posted posted = {{0}};
    posted.sum = sum;
    UNROLLED for (uint k = 0; k < SLOT_WORDS; ++k)
        SLOT(number)[k] = upsample(stamp, posted.words[k]);
}

HELPER cleat_sum cleat_await(global uchar* board, uint stamp, uint number) {
    cleat_posted posted;
    for (bool complete = false; !complete;) {
        complete = true;
        UNROLLED for (uint k = 0; k < SLOT_WORDS; ++k) {
            const ulong word = SLOT(number)[k];
            posted.words[k] = word;
            complete &= word >> 32 == stamp;
        }
    }
    return posted.sum;
}

// Combines `count` slots of the board: the first `leading` slots, and then the slots that start at `from`.
HELPER cleat_sum cleat_collect(PARAMETERS, local cleat_sum* slots, global uchar* board, uint stamp, uint leading,
                               uint from, uint count) {
    #define COLLECTED(k) cleat_await(board, stamp, (k) < leading ? (k) : (k) - leading + from)
    const uint each = max(DIVIDE_UP(count, GROUP), 1U);
    const uint first = ID * each;
    cleat_sum sum = BLANK(cleat_sum);
    for (uint k = first; k < min(first + each, count); ++k) {
        const cleat_sum next = COLLECTED(k);
        sum = k == first ? next : JOIN(sum, next);
    }
    cleat_scan_group(PASS, slots, sum, max(DIVIDE_UP(count, each), 1U), &sum);
    return sum;
}

// Publishes this group's total, and returns the sum of all earlier groups' totals. The board begins with one slot for
// each block of groups, which the block's last group writes without waiting for any other block.
HELPER cleat_sum cleat_chain(PARAMETERS, local cleat_sum* slots, global uchar* board, uint stamp, cleat_sum total) {
    const uint number = get_group_id(0), block = number / CHAIN_BLOCK, earlier = number % CHAIN_BLOCK;
    const uint from = get_num_groups(0) / CHAIN_BLOCK + block * CHAIN_BLOCK;
    if (ID == 0)
        cleat_post(board, stamp, from + earlier, total);
    cleat_sum sum;
    for (uint turn = earlier != CHAIN_BLOCK - 1; turn < 2; ++turn) {
        sum = cleat_collect(PASS, slots, board, stamp, turn * block, from, turn * block + earlier);
        if (turn == 0 && ID == 0)
            cleat_post(board, stamp, block, JOIN(sum, total));
    }
    return sum;
}

#ifdef FINISH
KERNEL cleat_sum_all(PARAMETERS, INDEX chunk, global uchar* board, INDEX stamp) {
    OPEN_SLOTS
    OPEN
    const uint number = get_group_id(0), last = get_num_groups(0) - 1;
    OPEN_CHUNK(number)
    cleat_sum total = cleat_sum_span(PASS, slots, begin, end);
    if (number != last) {
        if (ID == 0)
            cleat_post(board, stamp, number, total);
        return;
    }
    if (last != 0)
        total = JOIN(cleat_collect(PASS, slots, board, stamp, 0, 0, last), total);
    if (ID == 0)
        FINISH(total, (n != 0));
}
#endif
#endif
)";

} // namespace cleat::inline CLEAT_ABI::detail
