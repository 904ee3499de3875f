#pragma once

#include <cleat/program/detail/launch/enqueue_kernel.hpp>
#include <cleat/program/detail/launch/plan_grid.hpp>
#include <cleat/program/detail/launch/split.hpp>
#include <cleat/program/each.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void enqueue_each(const KernelLaunch& launch) {
    if (launch.whole.group[0] != 0 || !may_split(launch.kernel))
        return launch.enqueue_piece(launch.whole);
    const Split split = split_range(launch.whole, group_policy(launch.command.state(), launch.limits));
    for (std::size_t index = 0; index < split.count; ++index)
        launch.enqueue_piece(split.grids[index]);
}

} // namespace cleat::inline CLEAT_ABI::detail
