#pragma once

#include <cleat/program/detail/launch/enqueue_kernel.hpp>
#include <cleat/program/detail/launch/plan_grid.hpp>
#include <cleat/program/detail/launch/split.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void fail_enqueue(const KernelState& kernel, const QueueState& queue, const Grid& grid,
                               std::size_t dimensions, cl_int code) {
    // The kernel's own limit is looked at only now: NVIDIA's driver reports 256 for kernels that run with 1024.
    if (const std::size_t limit = limits_on(kernel, queue).max_group_size; volume(grid.group) > limit)
        fail_large_group(kernel, queue, grid, dimensions, limit);
    if (code == CL_INVALID_WORK_GROUP_SIZE && grid.group[0] != 0)
        check_divides(kernel, grid, dimensions);
    fail_launch(kernel, code,
                {"cannot launch ", size_text(grid.size, dimensions), " work-items on ", queue.device.name()});
}

inline void enqueue_untuned(Command& command, const KernelState& kernel, const KernelLimits& limits, const Range& range,
                            const Grid& whole) {
    const std::size_t dimensions = range.size().dimensions();
    const bool splits =
        range.independent() && whole.group[0] == 0 && may_split(kernel, RangeAccess::find_unsplit(range));
    const Split split = splits ? split_range(whole, group_policy(command.state(), limits)) : Split{{whole}, 1};
    for (std::size_t index = 0; index < split.count; ++index)
        if (const cl_int code = try_piece(command, kernel, split.grids[index], dimensions); code != CL_SUCCESS)
            fail_enqueue(kernel, command.state(), split.grids[index], dimensions, code);
}

CLEAT_INLINE cl_int try_piece(Command& command, const KernelState& kernel, const Grid& grid, std::size_t dimensions) {
    return command.try_enqueue({"kernel", kernel.signature.name, volume(grid.size)},
                               [&](const Ticket& t) { return call_driver(t, kernel, grid, dimensions); });
}

CLEAT_INLINE void enqueue_pieces(Command& command, const KernelState& kernel, const KernelLimits& limits,
                                 const Range& range, const Grid& whole) {
    const Tuner tuner = RangeAccess::tuner(range);
    (tuner ? tuner : enqueue_untuned)(command, kernel, limits, range, whole);
    if (command.state().quirks.keeps_arguments) {
        cl_mem none = nullptr;
        for (cl_uint index = 0; index < kernel.signature.parameters.size(); ++index)
            if (kernel.signature.parameters[index].kind == ParameterKind::memory)
                api::clSetKernelArg(kernel.handle.get(), index, sizeof(cl_mem), &none);
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
