/// \file
/// The kernels that run the steps of the rank sort.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// One launch for each step.
inline constexpr std::string_view rank_launches_source = R"(
#if SEGMENTS
KERNEL cleat_copy_offsets(PARAMETERS) {
    const cleat_arguments args = {ARGUMENTS};
    cleat_copy_offset(&args, cleat_group() * GROUP + ID);
}
#endif

KERNEL cleat_rank_tiles(PARAMETERS) {
    local cleat_tile tile;
    const cleat_arguments args = {ARGUMENTS};
    cleat_sort_tile(&args, &tile, cleat_group());
}

KERNEL cleat_rank_pass(PARAMETERS, INDEX pass) {
    const cleat_arguments args = {ARGUMENTS};
    const uint place = cleat_group() * GROUP + ID;
    cleat_move_element(&args, pass, place, cleat_segment_around(&args, place));
}
)";

/// One launch, on NVIDIA's devices. The first `copiers` groups copy the offsets, the next groups sort the tiles, and
/// the rest make the passes.
///
/// The `tally` holds the number of groups that have ended, and the number of passes that the longest segment needs. The
/// last group leaves both 0.
inline constexpr std::string_view rank_all_source = R"(
KERNEL cleat_rank_all(PARAMETERS, INDEX copiers) {
    local cleat_tile tile;
    const cleat_arguments args = {ARGUMENTS};
    global volatile uint* const done = args.tally;
    global volatile uint* const most_passes = args.tally + 1;
    const uint number = cleat_group(), tiles = cleat_divide_up(args.n, TILE);
#if SEGMENTS
    if (number < copiers) {
        const cleat_span segment = cleat_copy_offset(&args, number * GROUP + ID);
        if (segment.begin != segment.end && cleat_passes(segment) != 0)
            atomic_max(most_passes, cleat_passes(segment));
    } else {
        cleat_await_steps(done, copiers);
    }
#endif
    if (number >= copiers + tiles) {
        const uint pass = (number - copiers) / tiles - 1, passes = SEGMENTS ? *most_passes : UINT_MAX;
        const uint place = (number - copiers) % tiles * GROUP + ID;
        cleat_span segment = {0, 0};
        if (pass < passes) // the search runs while the earlier steps do
            segment = cleat_segment_around(&args, place);
        // The passes that no segment needs end at the same time as the last pass that is needed.
        cleat_await_steps(done, copiers + min(pass + 1, passes) * tiles);
        if (pass < passes)
            cleat_move_element(&args, pass, place, segment);
    } else if (number >= copiers) {
        cleat_sort_tile(&args, &tile, number - copiers);
    }
    if (get_num_groups(0) != 1 && cleat_count_step(done) == get_num_groups(0)) {
        *done = 0;
        *most_passes = 0;
    }
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
