/// \file
/// Sets an argument to a buffer that `CLEAT_CHECK` may guard.
#pragma once

#include <cleat/program/detail/launch/launch_check.hpp>
#include <cleat/program/kernel_argument.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct BufferSetter {
    /// `element` is the size of the elements that messages count.
    CLEAT_HOT static void set(const ArgumentSlot& slot, const std::shared_ptr<BufferState>& buffer, std::size_t element,
                              Scalar scalar) {
        slot.set_handle(buffer->handle.get());
        if (slot.launch_.check_) [[unlikely]]
            note(slot, buffer, element, scalar);
    }

    /// Sets the handle alone. Returns true if the launch is checked, and so needs a call of `note`.
    static bool set_handle(const ArgumentSlot& slot, const BufferState& buffer) {
        slot.set_handle(buffer.handle.get());
        return slot.launch_.check_ != nullptr;
    }

    static void note(const ArgumentSlot& slot, BufferUse use);

    /// Notes an argument through which the kernel may wait for the host.
    static void note_may_wait_for_host(const ArgumentSlot& slot);

private:
    static void note(const ArgumentSlot& slot, const std::shared_ptr<BufferState>& buffer, std::size_t element,
                     Scalar scalar);
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/set_buffer.ipp>
#endif
