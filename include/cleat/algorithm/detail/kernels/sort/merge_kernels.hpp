/// \file
/// The kernels that run the passes of a merge or of a merge sort.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// The separate step that finds the splits of a pass.
inline constexpr std::string_view split_source = R"(
KERNEL cleat_split(PARAMETERS, INDEX pass) {
    local cleat_search search;
    const cleat_arguments args = {ARGUMENTS};
    cleat_split_tiles(&args, &search, pass, cleat_group());
}
)";

/// One launch for each pass.
inline constexpr std::string_view merge_tiles_source = R"(
KERNEL cleat_merge_tiles(PARAMETERS, INDEX pass) {
    local cleat_tile memory;
    local cleat_search search;
    const cleat_arguments args = {ARGUMENTS};
    cleat_merge_tile(&args, &memory, &search, pass, cleat_group());
}
)";

/// One launch for all the passes, on NVIDIA's devices. The steps of all passes are numbered, and each step waits until
/// the steps before its own phase are done. In a plain sort, each group takes one step. With segments, only the device
/// knows the number of passes, so the groups take tickets for steps until none is left.
inline constexpr std::string_view merge_all_source = R"(
HELPER void cleat_run_step(cleat_args args, local cleat_tile* memory, local cleat_search* search, uint batches,
                           uint step) {
    const uint pass = step / (batches + cleat_tiles(args)), number = step % (batches + cleat_tiles(args));
    cleat_await_steps(cleat_counter(args, cleat_done), step - number + (number < batches ? 0 : batches));
#if SEARCHED
    if (number < batches)
        cleat_split_tiles(args, search, pass, number);
    else
#endif
        cleat_merge_tile(args, memory, search, pass, number - batches);
    cleat_count_step(cleat_counter(args, cleat_done));
}

KERNEL cleat_merge_all(PARAMETERS, INDEX batches) {
    local cleat_tile memory;
    local cleat_search search;
    local uint ticket;
    const cleat_arguments args = {ARGUMENTS};
#if SEGMENTS
    const uint steps = *cleat_counter(&args, cleat_most_passes) * (batches + cleat_tiles(&args));
    while (steps != 0) {
        if (ID == 0)
            ticket = atomic_inc(cleat_counter(&args, cleat_tickets));
        cleat_sync();
        const uint step = ticket;
        if (step >= steps)
            return;
        cleat_run_step(&args, &memory, &search, batches, step);
    }
#else
    cleat_run_step(&args, &memory, &search, batches, cleat_group());
#endif
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
