#pragma once

#include <cleat/program/detail/launch/preset_arguments.hpp>
#include <cleat/runtime/detail/spare_queue.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The checks of an argument need a queue, and the user's queue is not known. So they get a queue on the first device
/// that the kernel was built for.
CLEAT_SETUP inline Queue placeholder_queue(const KernelState& kernel) {
    const Context context = kernel.program.context();
    const Device* device = context.devices().data();
    while (device->native() != kernel.limits.front().device)
        ++device;
    return context.slot<SpareQueues>().on(*device, true);
}

CLEAT_INLINE void Launcher::preset(KernelState& kernel, LaunchArgumentList& arguments, std::shared_ptr<void> owner) {
    const Queue placeholder = placeholder_queue(kernel);
    Launch launch{placeholder, kernel};
    if (launch.command_.state().check != CheckMode::off)
        begin_check(launch);
    Cursor cursor{launch};
    arguments.check(cursor);
    cursor.index = 0;
    arguments.before(cursor);
    if (arguments.has_before()) { // it may have enqueued commands, which the user's launch cannot depend on
        for (const EventPtr& wait : launch.command_.waits())
            Internals::wrap<Event>(wait).wait();
        placeholder.finish();
    }
    {
        const std::lock_guard lock{kernel.mutex};
        cursor.index = 0;
        arguments.set(cursor);
        kernel.preset.swap(owner);
    }
    if (launch.check_)
        for (const BufferUse& use : launch.check_->buffers)
            note_unseen_use(*use.root);
}
} // namespace cleat::inline CLEAT_ABI::detail
