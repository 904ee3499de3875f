/// \file
/// Sets an argument to a buffer that `CLEAT_CHECK` may guard.
#pragma once

#include <cleat/program/detail/check/buffer_use.hpp>
#include <cleat/program/kernel_argument.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct BufferSetter {
    /// `element` is the size that messages count in.
    CLEAT_HOT static void set(const ArgumentSlot& slot, const std::shared_ptr<BufferState>& buffer, std::size_t element,
                              Scalar scalar) {
        slot.set_handle(buffer->handle.get());
        if (slot.launch_.check_) [[unlikely]]
            note(slot, buffer, element, scalar);
    }

    /// Sets the handle alone, and returns whether the launch wants a `note` of it.
    static bool set_handle(const ArgumentSlot& slot, const BufferState& buffer) {
        slot.set_handle(buffer.handle.get());
        return slot.launch_.check_ != nullptr;
    }

    static void note(const ArgumentSlot& slot, BufferUse use);

    /// For memory through which the kernel may wait for the host.
    static void expect_dialogue(const ArgumentSlot& slot);

private:
    static void note(const ArgumentSlot& slot, const std::shared_ptr<BufferState>& buffer, std::size_t element,
                     Scalar scalar);
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/set_buffer.ipp>
#endif
