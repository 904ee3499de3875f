#pragma once

#include <cleat/program/detail/launch/enqueue_kernel.hpp>
#include <cleat/program/detail/launch/plan_grid.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE cl_int KernelLaunch::try_piece(const Grid& grid) const {
    return command.try_enqueue({CommandKind::kernel, kernel.signature.name, volume(grid.size)},
                               [&](const Ticket& t) { return call_driver(t, grid); });
}

CLEAT_INLINE void KernelLaunch::fail(const Grid& grid, cl_int code) const {
    // The kernel's own limit is looked at only now: NVIDIA's driver reports 256 for kernels that run with 1024.
    if (volume(grid.group) > limits.max_group_size)
        fail_large_group(kernel, command.state(), grid, dimensions(), limits.max_group_size);
    if (code == CL_INVALID_WORK_GROUP_SIZE && grid.group[0] != 0)
        check_divides(kernel, grid, dimensions());
    fail_launch(
        kernel, code,
        {"cannot launch ", size_text(grid.size, dimensions()), " work-items on ", command.state().device.name()});
}

CLEAT_INLINE void KernelLaunch::enqueue_piece(const Grid& grid) const {
    if (const cl_int code = try_piece(grid); code != CL_SUCCESS)
        fail(grid, code);
}

CLEAT_INLINE void enqueue_pieces(const KernelLaunch& launch) {
    if (const EnqueueRange enqueue = RangeAccess::enqueue(launch.range))
        enqueue(launch);
    else
        launch.enqueue_piece(launch.whole);
    if (const KernelState& kernel = launch.kernel; launch.command.state().quirks.keeps_arguments) {
        cl_mem none = nullptr;
        for (cl_uint index = 0; index < kernel.signature.parameters.size(); ++index)
            if (kernel.signature.parameters[index].kind == ParameterKind::memory)
                api::clSetKernelArg(kernel.handle.get(), index, sizeof(cl_mem), &none);
    }
}

CLEAT_INLINE void keep_for_launches(KernelState& kernel, QueueState& queue) {
    // The kernel and the queue share each `KernelUse`, so a use with one owner has lost the other.
    kernel.uses.remove_if([](const auto& use) { return use.use_count() == 1; });
    const auto is_here = [&](const auto& use) { return use->queue == queue.serial; };
    if (std::none_of(kernel.uses.begin(), kernel.uses.end(), is_here)) {
        EventPtr marker;
        for (auto entry = queue.launched_kernels.begin(); entry != queue.launched_kernels.end();) {
            if (entry->object.use_count() != 1) {
                ++entry;
                continue;
            }
            marker = marker ? marker : queue.enqueue_fence(CommandKind::marker, true);
            queue.retained.add({{marker, entry->object}});
            entry = queue.launched_kernels.erase(entry);
        }
        if (marker)
            ExclusiveScope{queue}.collect_finished_later();
        const auto use = share<KernelUse>(KernelUse{queue.serial, Handle<cl_kernel>::retain(kernel.handle.get())});
        queue.launched_kernels.push_back({nullptr, use});
        kernel.uses.push_back(use);
    }
    kernel.last_queue = queue.serial;
}

} // namespace cleat::inline CLEAT_ABI::detail
