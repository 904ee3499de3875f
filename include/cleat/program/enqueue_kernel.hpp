/// \file
/// Checks a range against a kernel and a device, and enqueues it.
#pragma once

#include <cleat/program/kernel_state.hpp>
#include <cleat/program/range.hpp>
#include <cleat/program/split.hpp>
#include <cleat/runtime/command.hpp>

namespace cleat::inline CLEAT_ABI::detail {

[[noreturn]] CLEAT_COLD inline void fail_launch(const KernelState& kernel, cl_int code, Pieces reason) {
    fail(code, {"kernel \"", kernel.signature.name, "\": ", text(reason)});
}

CLEAT_HOT inline const KernelLimits& limits_on(const KernelState& kernel, const QueueState& queue) {
    if (kernel.raw_context != queue.raw_context) [[unlikely]]
        fail_launch(kernel, CL_INVALID_CONTEXT, {"its program belongs to another context than the queue"});
    for (const KernelLimits& limits : kernel.limits)
        if (limits.device == queue.raw_device)
            return limits;
    fail_launch(kernel, CL_INVALID_PROGRAM_EXECUTABLE, {"its program was not built for ", queue.device.name()});
}

[[noreturn]] CLEAT_COLD inline void fail_large_group(const KernelState& kernel, const QueueState& queue,
                                                     const Grid& grid, std::size_t dimensions, std::size_t limit) {
    const std::string product = dimensions > 1 ? text({" = ", volume(grid.group)}) : "";
    fail_launch(kernel, CL_INVALID_WORK_GROUP_SIZE,
                {"work-group size ", size_text(grid.group, dimensions), product, " is over the ", limit, " that ",
                 queue.device.name(), " allows", limit < queue.limits.max_group_size ? " for this kernel" : ""});
}

inline void check_divides(const KernelState& kernel, const Grid& grid, std::size_t dimensions) {
    for (std::size_t axis = 0; axis < dimensions; ++axis)
        if (grid.size[axis] % grid.group[axis] != 0) [[unlikely]]
            fail_launch(kernel, CL_INVALID_WORK_GROUP_SIZE,
                        {"work-group size ", size_text(grid.group, dimensions), " does not divide the range ",
                         size_text(grid.size, dimensions), "; use round_up() if the kernel tests its own bound"});
}

inline GroupPolicy group_policy(const QueueState& queue, const KernelLimits& limits) {
    return {limits.max_group_size, queue.limits.max_group_extent, queue.limits.is_cpu, queue.limits.compute_units};
}

/// Settles the group of a range that gives, needs or rounds to one.
inline void plan_group(const KernelState& kernel, const QueueState& queue, const KernelLimits& limits,
                       const Range& range, Grid& grid) {
    const std::size_t dimensions = range.size().dimensions();
    const bool required = kernel.required_group[0] != 0;
    grid.group = range.group().dimensions() != 0 ? range.group().values()
                 : required                      ? kernel.required_group
                                                 : group_for_rounding(group_policy(queue, limits), grid.size);
    if (required && (grid.group != kernel.required_group || (dimensions < 3 && grid.group[2] != 1) ||
                     (dimensions < 2 && grid.group[1] != 1)))
        fail_launch(kernel, CL_INVALID_WORK_GROUP_SIZE,
                    {"it requires work-groups of ", size_text(kernel.required_group, 3), ": got ",
                     size_text(grid.group, dimensions)});
    if (volume(grid.group) > queue.limits.max_group_size)
        fail_large_group(kernel, queue, grid, dimensions, queue.limits.max_group_size);
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
        const std::size_t group = grid.group[axis];
        if (group > queue.limits.max_group_extent[axis])
            fail_launch(kernel, CL_INVALID_WORK_ITEM_SIZE,
                        {"work-group size ", group, " in dimension ", axis, " is over the ",
                         queue.limits.max_group_extent[axis], " that ", queue.device.name(), " allows"});
        if (range.rounds_up())
            grid.size[axis] = saturating_add(grid.size[axis], group - 1) / group * group;
    }
    if (!kernel.may_be_ragged && volume(grid.size) != 0)
        check_divides(kernel, grid, dimensions);
}

inline void check_offset(const KernelState& kernel, const QueueState& queue, const Grid& grid) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (!fits(grid.offset[axis], grid.size[axis], SIZE_MAX))
            fail_launch(kernel, CL_INVALID_GLOBAL_OFFSET,
                        {"the offset ", grid.offset[axis], " plus the size ", grid.size[axis], " overflows"});
        // NVIDIA's driver accepts a larger one, and gives the kernel its low 32 bits with their sign extended.
        if (queue.limits.nvidia_driver && grid.offset[axis] > INT32_MAX)
            fail_launch(kernel, CL_INVALID_GLOBAL_OFFSET,
                        {"the offset ", grid.offset[axis], " is over the ", INT32_MAX, " that ", queue.device.name(),
                         " handles"});
    }
}

/// Checks a range, before anything is enqueued.
inline Grid plan_grid(const KernelState& kernel, const QueueState& queue, const KernelLimits& limits,
                      const Range& range) {
    Grid grid{.offset = range.offset().values(), .size = range.size().values()};
    if (range.size().dimensions() == 0) [[unlikely]]
        fail_launch(kernel, CL_INVALID_WORK_DIMENSION, {"the range has no dimensions"});
    if (limits.local_memory > queue.limits.local_memory) [[unlikely]]
        fail_launch(kernel, CL_OUT_OF_RESOURCES,
                    {"its ", limits.local_memory, " bytes of local memory are over the ", queue.limits.local_memory,
                     " that ", queue.device.name(), " has"});
    if (((grid.size[0] >> 31) | ((grid.size[1] | grid.size[2]) >> 16)) != 0 && volume(grid.size) > PTRDIFF_MAX)
        [[unlikely]]
        fail_launch(kernel, CL_INVALID_GLOBAL_WORK_SIZE,
                    {"the range ", size_text(grid.size, range.size().dimensions()),
                     " has more work-items than can be counted"});
    if (range.group().dimensions() != 0 || kernel.required_group[0] != 0 || range.rounds_up())
        plan_group(kernel, queue, limits, range, grid);
    if (range.offset().dimensions() != 0)
        check_offset(kernel, queue, grid);
    return grid;
}

[[noreturn]] CLEAT_COLD inline void fail_enqueue(const KernelState& kernel, const QueueState& queue, const Grid& grid,
                                                 std::size_t dimensions, cl_int code) {
    // The kernel's own limit is looked at only now: NVIDIA's driver reports 256 for kernels that run with 1024.
    if (const std::size_t limit = limits_on(kernel, queue).max_group_size; volume(grid.group) > limit)
        fail_large_group(kernel, queue, grid, dimensions, limit);
    if (code == CL_INVALID_WORK_GROUP_SIZE && grid.group[0] != 0)
        check_divides(kernel, grid, dimensions);
    fail_launch(kernel, code,
                {"cannot launch ", size_text(grid.size, dimensions), " work-items on ", queue.device.name()});
}

CLEAT_HOT inline cl_int call_driver(const Ticket& t, const KernelState& kernel, const Grid& grid,
                                    std::size_t dimensions) {
    const bool shifted = (grid.offset[0] | grid.offset[1] | grid.offset[2]) != 0;
    return api::clEnqueueNDRangeKernel(
        t.queue, kernel.handle.get(), static_cast<cl_uint>(dimensions), shifted ? grid.offset.data() : nullptr,
        grid.size.data(), grid.group[0] != 0 ? grid.group.data() : nullptr, t.wait_count, t.waits, t.event);
}

inline void enqueue_pieces(Command& command, const KernelState& kernel, const KernelLimits& limits, const Range& range,
                           const Grid& whole) {
    const std::size_t dimensions = range.size().dimensions();
    const bool splits = range.independent() && kernel.splittable && whole.group[0] == 0;
    const Split split = splits ? split_range(whole, group_policy(command.state(), limits)) : Split{{whole}, 1};
    for (std::size_t index = 0; index < split.count; ++index) {
        const Grid& grid = split.grids[index];
        const cl_int code =
            command.try_enqueue({"kernel", kernel.signature.name, volume(grid.size)},
                                [&](const Ticket& t) { return call_driver(t, kernel, grid, dimensions); });
        if (code != CL_SUCCESS)
            fail_enqueue(kernel, command.state(), grid, dimensions, code);
    }
}

CLEAT_HOT inline void enqueue_kernel(Command& command, const KernelState& kernel, const KernelLimits& limits,
                                     const Range& range, const Grid& grid) {
    if (!command.is_direct() || range.independent())
        return enqueue_pieces(command, kernel, limits, range, grid);
    const std::size_t dimensions = range.size().dimensions();
    if (const cl_int code = call_driver({.queue = command.state().handle.get()}, kernel, grid, dimensions);
        code != CL_SUCCESS) [[unlikely]]
        fail_enqueue(kernel, command.state(), grid, dimensions, code);
}

} // namespace cleat::inline CLEAT_ABI::detail
