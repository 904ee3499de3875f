/// \file
/// Checks a range against a kernel and a device.
#pragma once

#include <cleat/program/detail/launch/grid.hpp>
#include <cleat/program/detail/launch/kernel_state.hpp>
#include <cleat/program/range.hpp>
#include <cleat/runtime/detail/queue_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

[[noreturn]] CLEAT_COLD void fail_launch(const KernelState& kernel, cl_int code, Pieces reason);

/// Returns the kernel's limits on the queue's device. Throws if the kernel cannot run on that queue.
CLEAT_HOT inline const KernelLimits& limits_on(const KernelState& kernel, const QueueState& queue) {
    if (kernel.raw_context != queue.raw_context) [[unlikely]]
        fail_launch(kernel, CL_INVALID_CONTEXT, {of_another_context});
    for (const KernelLimits& limits : kernel.limits)
        if (limits.device == queue.raw_device)
            return limits;
    for (const KernelLimits& limits : kernel.limits) // a driver may report a sub-device as its root device
        if (limits.root == queue.raw_root)
            return limits;
    fail_launch(kernel, CL_INVALID_PROGRAM_EXECUTABLE, {"its program was not built for ", queue.device.name()});
}

[[noreturn]] CLEAT_COLD void fail_large_group(const KernelState& kernel, const QueueState& queue, const Grid& grid,
                                              std::size_t dimensions, std::size_t limit);

/// Throws unless the grid's work-group divides its size on every axis.
void check_divides(const KernelState& kernel, const Grid& grid, std::size_t dimensions);
GroupPolicy group_policy(const QueueState& queue, const KernelLimits& limits);

/// Sets and checks `grid.group`, for a launch whose range gives a work-group or rounds up, or whose kernel requires a
/// work-group size. Also rounds up `grid.size` if the range asks for that.
void plan_group(const KernelState& kernel, const QueueState& queue, const KernelLimits& limits, const Range& range,
                Grid& grid);

/// Throws if the grid's offset or global ids overflow, or are larger than the driver handles.
void check_ids(const KernelState& kernel, const QueueState& queue, const Grid& grid);

/// Checks a range before anything is enqueued, and returns the grid to launch. Throws if the range cannot run.
inline Grid plan_grid(const KernelState& kernel, const QueueState& queue, const KernelLimits& limits,
                      const Range& range) {
    Grid grid{.offset = range.offset().values(), .size = range.size().values()};
    if (range.size().dimensions() == 0) [[unlikely]]
        fail_launch(kernel, CL_INVALID_WORK_DIMENSION, {"the range has no dimensions"});
    if (limits.local_memory > queue.limits.local_memory) [[unlikely]]
        fail_launch(kernel, CL_OUT_OF_RESOURCES,
                    {"its ", limits.local_memory, " bytes of local memory are over the ", queue.limits.local_memory,
                     " that ", queue.device.name(), " has"});
    const bool large = ((grid.size[0] >> 31) | ((grid.size[1] | grid.size[2]) >> 16)) != 0;
    if (large && volume(grid.size) > PTRDIFF_MAX) [[unlikely]]
        fail_launch(kernel, CL_INVALID_GLOBAL_WORK_SIZE,
                    {"the range ", size_text(grid.size, range.size().dimensions()),
                     " has more work-items than can be counted"});
    if (range.group().dimensions() != 0 || kernel.required_group[0] != 0 || range.rounds_up())
        plan_group(kernel, queue, limits, range, grid);
    if (large || range.offset().dimensions() != 0)
        check_ids(kernel, queue, grid);
    return grid;
}

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/plan_grid.ipp>
#endif
