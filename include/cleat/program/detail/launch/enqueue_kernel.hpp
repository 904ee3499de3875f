/// \file
/// Enqueues a kernel over a range that has been checked.
#pragma once

#include <cleat/program/detail/launch/grid.hpp>
#include <cleat/program/detail/launch/kernel_state.hpp>
#include <cleat/program/range.hpp>
#include <cleat/runtime/detail/command.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A kernel whose arguments are set, and the work-items to run. Its user holds the locks of the queue and the kernel.
struct KernelLaunch {
    Command& command;
    KernelState& kernel;
    const KernelLimits& limits;
    const Range& range;
    const Grid& whole; ///< The range as one call of the driver.

    [[nodiscard]] std::size_t dimensions() const noexcept { return range.size().dimensions(); }

    [[nodiscard]] CLEAT_HOT cl_int call_driver(const Ticket& t, const Grid& grid) const {
        const bool shifted = (grid.offset[0] | grid.offset[1] | grid.offset[2]) != 0;
        const cl_int code = api::clEnqueueNDRangeKernel(
            t.queue, kernel.handle.get(), static_cast<cl_uint>(dimensions()), shifted ? grid.offset.data() : nullptr,
            grid.size.data(), grid.group[0] != 0 ? grid.group.data() : nullptr, t.wait_count, t.waits, t.event);
        if (code == CL_SUCCESS)
            command.note_launch();
        return code;
    }

    /// Enqueues one piece of the command, and returns the driver's code.
    [[nodiscard]] cl_int try_piece(const Grid& grid) const;

    /// Like `try_piece`, but throws for the driver's error.
    void enqueue_piece(const Grid& grid) const;

    /// Throws for a piece that the driver has refused.
    [[noreturn]] CLEAT_COLD void fail(const Grid& grid, cl_int code) const;
};

void enqueue_pieces(const KernelLaunch& launch);

/// Makes the queue retain the kernel until its launches there have ended, for a driver that `needs_kernels_kept`.
void keep_for_launches(KernelState& kernel, QueueState& queue);

CLEAT_HOT inline void enqueue_kernel(const KernelLaunch& launch) {
    const QueueState& queue = launch.command.state();
    if (!launch.command.is_direct() || RangeAccess::enqueue(launch.range) || queue.quirks.keeps_arguments)
        return enqueue_pieces(launch);
    if (queue.progress)
        queue.progress->add({CommandKind::kernel, launch.kernel.signature.name, volume(launch.whole.size)});
    if (const cl_int code = launch.call_driver({queue.handle.get()}, launch.whole); code != CL_SUCCESS) [[unlikely]]
        launch.fail(launch.whole, code);
}

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/enqueue_kernel.ipp>
#endif
