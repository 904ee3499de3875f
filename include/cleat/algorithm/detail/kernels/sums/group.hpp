/// \file
/// The scan over a work-group, in a form for each strategy. `cleat_scan_group` returns the sum over the earlier work-
/// items, which is undefined for the first work-item, and sets the total. Only the first `active` work-items
/// contribute, and `active` must be at least 1.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view group_cpu_source = R"(
typedef struct { uint unused; } cleat_slots;

HELPER cleat_sum cleat_scan_group(cleat_args args, local cleat_slots* slots, cleat_sum own, uint active,
                                  cleat_sum* total) {
    return *total = own;
}
)";

inline constexpr std::string_view group_gpu_source = R"(
typedef struct { cleat_sum sums[2 * GROUP]; } cleat_slots;

HELPER cleat_sum cleat_scan_group(cleat_args args, local cleat_slots* slots, cleat_sum own, uint active,
                                  cleat_sum* total) {
    uint side = 0;
    UNROLLED for (uint step = 1; step < GROUP; step *= 4) {
        slots->sums[side + ID] = own;
        cleat_sync();
        UNROLLED for (uint back = step; back < 4 * step; back += step)
            if (back <= ID && ID < active)
                own = cleat_join(args, slots->sums[side + ID - back], own);
        side ^= GROUP;
    }
    slots->sums[side + ID] = own;
    cleat_sync();
    own = slots->sums[side + max(ID, 1U) - 1];
    *total = slots->sums[side + active - 1];
    cleat_sync();
    return own;
}
)";

inline constexpr std::string_view group_nvidia_source = R"(
typedef struct { cleat_sum sums[GROUP / 32]; } cleat_slots;

HELPER cleat_sum cleat_from_below(cleat_sum own, uint lanes) {
    union { uint words[(sizeof(cleat_sum) + 3) / 4]; cleat_sum sum; } both = {{0}};
    both.sum = own;
    UNROLLED for (uint k = 0; k < (sizeof(cleat_sum) + 3) / 4; ++k) {
        uint word;
        __asm__ volatile("shfl.sync.up.b32 %0, %1, %2, 0, 0xffffffff;" : "=r"(word) : "r"(both.words[k]), "r"(lanes));
        both.words[k] = word;
    }
    return both.sum;
}

HELPER cleat_sum cleat_scan_group(cleat_args args, local cleat_slots* slots, cleat_sum own, uint active,
                                  cleat_sum* total) {
    const uint lane = ID % 32;
    UNROLLED_UNLESS_SMALL for (uint step = 1; step < 32; step *= 2) {
        const cleat_sum below = cleat_from_below(own, step);
        if (lane >= step && ID < active)
            own = cleat_join(args, below, own);
    }
    if (ID == min(ID | 31, active - 1))
        slots->sums[ID / 32] = own;
    cleat_sum before = cleat_from_below(own, 1);
    cleat_sync();
    cleat_sum all = slots->sums[0];
    cleat_sum lower = all;
    UNROLLED_UNLESS_SMALL for (uint warp = 1; warp < GROUP / 32; ++warp) {
        if (warp == ID / 32)
            lower = all;
        if (warp * 32 < active)
            all = cleat_join(args, all, slots->sums[warp]);
    }
    cleat_sync();
    if (ID >= 32 && ID < active)
        before = lane == 0 ? lower : cleat_join(args, lower, before);
    *total = all;
    return before;
}
)";

/// Returns the sum of the counts of the earlier work-items.
inline constexpr std::string_view count_before_source = R"(
HELPER INDEX cleat_count_before(cleat_args args, local cleat_slots* slots, INDEX count) {
    const INDEX before = cleat_scan_group(args, slots, count, GROUP, &count);
    return ID == 0 ? 0 : before;
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
