/// \file
/// The board: global memory through which the work-groups of one launch pass their sums to later groups.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// A group waits for earlier groups, so this source is only for drivers whose groups start in order and keep running.
///
/// The `stamp` is a number that differs for each launch. A slot of the board stores each 32 bits of a sum together with
/// the stamp, so a reader needs no fence and the board needs no clearing. A group combines the same sums in the same
/// order, whenever they arrive.
inline constexpr std::string_view board_source = R"(
enum { cleat_slot_words = (sizeof(cleat_sum) + 3) / 4 };
typedef union { uint words[cleat_slot_words]; cleat_sum sum; } cleat_posted;

HELPER global volatile ulong* cleat_slot(cleat_args args, uint number) {
    return args->board + (size_t)number * cleat_slot_words;
}

HELPER void cleat_post_words(cleat_args args, uint number, cleat_posted posted) {
    UNROLLED for (uint k = 0; k < cleat_slot_words; ++k)
        cleat_slot(args, number)[k] = upsample((uint)args->stamp, posted.words[k]);
}

HELPER void cleat_post(cleat_args args, uint number, cleat_sum sum) {
    cleat_posted posted = {{0}};
    posted.sum = sum;
    cleat_post_words(args, number, posted);
}

HELPER cleat_posted cleat_await(cleat_args args, uint number) {
    cleat_posted posted;
    for (bool complete = false; !complete;) {
        complete = true;
        UNROLLED for (uint k = 0; k < cleat_slot_words; ++k) {
            const ulong word = cleat_slot(args, number)[k];
            posted.words[k] = word;
            complete &= word >> 32 == args->stamp;
        }
    }
    return posted;
}

// Combines `count` slots of the board: the first `leading` slots, and then the slots that start at `from`.
HELPER cleat_sum cleat_collect(cleat_args args, local cleat_slots* slots, uint leading, uint from, uint count) {
    const uint each = max((uint)cleat_divide_up(count, GROUP), 1U);
    const uint first = ID * each;
    cleat_sum sum = BLANK(cleat_sum);
    _Pragma("unroll 1") for (uint k = first; k < min(first + each, count); ++k) {
        const cleat_sum next = cleat_await(args, k < leading ? k : k - leading + from).sum;
        sum = k == first ? next : cleat_join(args, sum, next);
    }
    cleat_scan_group(args, slots, sum, max((uint)cleat_divide_up(count, each), 1U), &sum);
    return sum;
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
