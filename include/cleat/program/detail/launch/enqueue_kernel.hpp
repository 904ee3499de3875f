/// \file
/// Enqueues a kernel over a range that has been checked.
#pragma once

#include <cleat/program/detail/launch/grid.hpp>
#include <cleat/program/detail/launch/kernel_state.hpp>
#include <cleat/program/range.hpp>
#include <cleat/runtime/detail/command.hpp>

namespace cleat::inline CLEAT_ABI::detail {

[[noreturn]] CLEAT_COLD void fail_enqueue(const KernelState& kernel, const QueueState& queue, const Grid& grid,
                                          std::size_t dimensions, cl_int code);

CLEAT_HOT inline cl_int call_driver(const Ticket& t, const KernelState& kernel, const Grid& grid,
                                    std::size_t dimensions) {
    const bool shifted = (grid.offset[0] | grid.offset[1] | grid.offset[2]) != 0;
    return api::clEnqueueNDRangeKernel(
        t.queue, kernel.handle.get(), static_cast<cl_uint>(dimensions), shifted ? grid.offset.data() : nullptr,
        grid.size.data(), grid.group[0] != 0 ? grid.group.data() : nullptr, t.wait_count, t.waits, t.event);
}

cl_int try_piece(Command& command, const KernelState& kernel, const Grid& grid, std::size_t dimensions);

void enqueue_pieces(Command& command, const KernelState& kernel, const KernelLimits& limits, const Range& range,
                    const Grid& whole);

CLEAT_HOT inline void enqueue_kernel(Command& command, const KernelState& kernel, const KernelLimits& limits,
                                     const Range& range, const Grid& grid) {
    if (!command.is_direct() || range.independent() || RangeAccess::tuner(range))
        return enqueue_pieces(command, kernel, limits, range, grid);
    const std::size_t dimensions = range.size().dimensions();
    const Passage passage{command.state().timeline};
    if (const cl_int code = call_driver({.queue = command.state().handle.get()}, kernel, grid, dimensions);
        code != CL_SUCCESS) [[unlikely]]
        fail_enqueue(kernel, command.state(), grid, dimensions, code);
}

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/enqueue_kernel.ipp>
#endif
