/// \file
/// The kernels that reduce all the elements to one result, which `cleat_finish` stores.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Stores the result of a reduction of `values`. If the call is not `seeded`, there is no initial value.
inline constexpr std::string_view finish_value_source = R"(
HELPER void cleat_finish(cleat_args args, COUNTER place, cleat_sum total, bool is_empty) {
    cleat_store_out(args, place,
                    is_empty       ? args->initial
                    : args->seeded ? cleat_join(args, args->initial, total)
                                   : total);
}
)";

/// Two launches, or one launch for a single chunk. The place of the result is given as `ID`, because Mesa 22's compiler
/// crashes on a struct that is stored at a constant index.
inline constexpr std::string_view reduce_chunks_source = R"(
KERNEL cleat_sum_chunks(PARAMETERS) {
    local cleat_slots slots;
    const cleat_arguments args = {ARGUMENTS};
    const cleat_sum total = cleat_sum_span(&args, &slots, cleat_chunk(&args, cleat_group()));
    if (ID == 0 && get_num_groups(0) == 1)
        cleat_finish(&args, ID, total, args.n == 0);
    else if (ID == 0)
        cleat_sums(&args)[cleat_group()] = total;
}

KERNEL cleat_combine_chunks(PARAMETERS) {
    local cleat_slots slots;
    const cleat_arguments args = {ARGUMENTS};
    const cleat_sum total = cleat_combine_sums(&args, &slots, 0, cleat_divide_up(args.n, args.chunk_length));
    if (ID == 0)
        cleat_finish(&args, ID, total, false);
}
)";

/// One launch for any GPU. Each group posts its sum and then takes a ticket, and the group with the last ticket
/// combines the sums in their order. That group waits only for stores that have been issued, so groups may run in any
/// order.
///
/// Word 0 of the `tally` counts the tickets. Each other word holds 16 bits of a sum, below a bit that says that they
/// have arrived, so that atomic operations need no fence. The last group leaves all the words 0.
inline constexpr std::string_view reduce_tally_source = R"(
enum { cleat_sum_words = (sizeof(cleat_sum) + 3) / 4 };
typedef union { uint words[cleat_sum_words]; cleat_sum sum; } cleat_sum_bits;

HELPER global uint* cleat_halves(cleat_args args, uint group) { return args->tally + 1 + 2 * cleat_sum_words * group; }

HELPER void cleat_post(cleat_args args, uint group, cleat_sum sum) {
    cleat_sum_bits bits = {{0}};
    bits.sum = sum;
    UNROLLED for (uint k = 0; k < 2 * cleat_sum_words; ++k)
        atomic_xchg(cleat_halves(args, group) + k, 0x10000 | (bits.words[k / 2] >> k % 2 * 16 & 0xFFFF));
}

HELPER cleat_sum cleat_take(cleat_args args, uint group) {
    uint halves[2 * cleat_sum_words] = {0};
    for (uint arrived = 0; arrived == 0;) {
        arrived = 0x10000;
        UNROLLED for (uint k = 0; k < 2 * cleat_sum_words; ++k) {
            halves[k] |= atomic_xchg(cleat_halves(args, group) + k, 0U);
            arrived &= halves[k];
        }
    }
    cleat_sum_bits bits;
    UNROLLED for (uint k = 0; k < cleat_sum_words; ++k)
        bits.words[k] = (halves[2 * k] & 0xFFFF) | halves[2 * k + 1] << 16;
    return bits.sum;
}

KERNEL cleat_sum_all(PARAMETERS) {
    local cleat_slots slots;
    local uint is_last;
    const cleat_arguments args = {ARGUMENTS};
    const uint groups = get_num_groups(0);
    const cleat_sum own = cleat_sum_span(&args, &slots, cleat_chunk(&args, cleat_group()));
    if (ID == 0) {
        is_last = false;
        if (groups == 1) {
            cleat_finish(&args, ID, own, args.n == 0);
        } else {
            cleat_post(&args, cleat_group(), own);
            is_last = atomic_inc(args.tally) == groups - 1;
        }
    }
    cleat_sync_global();
    const uint count = is_last ? groups : 0, each = cleat_divide_up(groups, GROUP), first = ID * each;
    cleat_sum total = BLANK(cleat_sum);
    _Pragma("unroll 1") for (uint k = first; k < min(first + each, count); ++k) {
        const cleat_sum next = cleat_take(&args, k);
        total = k == first ? next : cleat_join(&args, total, next);
    }
    cleat_scan_group(&args, &slots, total, max((uint)cleat_divide_up(count, each), 1U), &total);
    if (ID == 0 && count != 0) {
        atomic_xchg(args.tally, 0U);
        cleat_finish(&args, ID, total, false);
    }
}
)";

/// One launch, whose last group collects the sums of the other groups from the board.
inline constexpr std::string_view reduce_chain_source = R"(
KERNEL cleat_sum_all(PARAMETERS) {
    local cleat_slots slots;
    const cleat_arguments args = {ARGUMENTS};
    const uint number = cleat_group(), last = get_num_groups(0) - 1;
    cleat_sum total = cleat_sum_span(&args, &slots, cleat_chunk(&args, number));
    if (number != last) {
        if (ID == 0)
            cleat_post(&args, number, total);
        return;
    }
    if (last != 0)
        total = cleat_join(&args, cleat_collect(&args, &slots, 0, 0, last), total);
    if (ID == 0)
        cleat_finish(&args, ID, total, args.n == 0);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
