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
