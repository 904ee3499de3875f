/// \file
/// How a range becomes one or a few launches with good work-groups.
#pragma once

#include <cleat/core/detail/text.hpp>
#include <cleat/program/detail/launch/grid.hpp>

#include <algorithm>
#include <bit>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the preferred count of work-items in a work-group, which is a power of two. Groups of 256 keep a GPU busy. A
/// CPU is faster with few large groups, but needs several groups for each core.
constexpr std::size_t target_group_size(const GroupPolicy& policy, std::size_t items) {
    const std::size_t wanted =
        policy.is_cpu ? std::min<std::size_t>(4096, items / (4 * policy.compute_units) | 64) : 256;
    return std::bit_floor(std::min<std::size_t>(wanted, policy.max_size) | 1);
}

/// Returns a work-group whose sides are powers of two, for a range that will be rounded up to a multiple of it.
constexpr Size3 group_for_rounding(const GroupPolicy& policy, const Size3& size) {
    Size3 group{1, 1, 1};
    std::size_t room = target_group_size(policy, volume(size));
    for (std::size_t axis = 0; axis < 3; ++axis) {
        group[axis] = std::bit_floor(
            std::min<std::size_t>(std::bit_ceil(std::min<std::size_t>(size[axis], room)), policy.max_extent[axis]) | 1);
        room /= group[axis];
    }
    return group;
}

/// Whether a piece may start up to `step` ids after the offset without passing a multiple of 2^31, where some drivers
/// cut an offset short.
constexpr bool may_shift(const Size3& offset, std::size_t step) {
    return (offset[0] & INT32_MAX) <= INT32_MAX - step && (offset[1] & INT32_MAX) <= INT32_MAX - step &&
           (offset[2] & INT32_MAX) <= INT32_MAX - step;
}

/// The launches that together run a range: at most one for each axis, and one for the last remainder.
struct Split {
    std::array<Grid, 4> grids{};
    std::size_t count = 0;
};

/// Splits a range into launches that run every work-item exactly once. The work-group takes whole axes as long as they
/// fit. The first axis that does not fit is cut into whole work-groups and a remainder. The remainder is narrow on that
/// axis, and is split in the same way along the later axes.
CLEAT_SETUP constexpr Split split_range(Grid rest, const GroupPolicy& policy) {
    const std::size_t target = target_group_size(policy, volume(rest.size));
    Split split;
    Size3 group{1, 1, 1};
    std::size_t room = target;
    if (volume(rest.size) <= target || !may_shift(rest.offset, target)) {
        split.grids[split.count++] = rest;
        return split;
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t step = std::min<std::size_t>(room, policy.max_extent[axis]);
        if (rest.size[axis] > step) {
            Grid& bulk = split.grids[split.count++] = rest;
            bulk.group = group;
            bulk.group[axis] = step;
            rest.size[axis] %= step;
            bulk.size[axis] -= rest.size[axis];
            // NVIDIA's kernels read the offset from a 32-bit register, so a huge range has its remainder first.
            if (rest.offset[axis] + bulk.size[axis] > INT32_MAX - step)
                bulk.offset[axis] += rest.size[axis];
            else
                rest.offset[axis] += bulk.size[axis];
            if (rest.size[axis] == 0)
                return split;
        }
        group[axis] = rest.size[axis];
        room /= group[axis];
    }
    // A CPU driver compiles a kernel anew for each group size, which costs far more than these few items.
    rest.group = policy.is_cpu ? Size3{1, 1, 1} : group;
    split.grids[split.count++] = rest;
    return split;
}

} // namespace cleat::inline CLEAT_ABI::detail
