/// \file
/// The sum over a team: a power of two of a group's work-items, which are called its lanes.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the sum over the `active` lanes to lane 0. The lanes' local ids are `spacing` apart.
inline constexpr std::string_view team_source = R"(
HELPER cleat_sum cleat_sum_team(cleat_args args, local cleat_sum* sums, cleat_sum own, uint lane, uint lane_bits,
                                uint spacing, uint active) {
    for (uint step = 1; step < 1U << lane_bits; step *= 8) {
        if ((lane & (step - 1)) == 0)
            sums[ID] = own;
        cleat_sync();
        if ((lane & (8 * step - 1)) == 0)
            UNROLLED for (uint k = 1; k < 8; ++k)
                if (lane + k * step < active)
                    own = cleat_join(args, own, sums[ID + k * step * spacing]);
    }
    return own;
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
