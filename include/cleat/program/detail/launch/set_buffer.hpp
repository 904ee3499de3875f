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
        if (set_handle(slot, *buffer)) [[unlikely]]
            note(slot, buffer, element, scalar);
    }

    /// Sets the handle alone. Returns true if the launch is checked, and so needs a call of `note`.
    CLEAT_HOT static bool set_handle(const ArgumentSlot& slot, const BufferState& buffer) {
        slot.set_handle(buffer.handle.get());
        note_memory(slot, *buffer.record);
        return slot.launch_.check_ != nullptr;
    }

    /// Notes memory that the driver may have to allocate for the launch.
    CLEAT_HOT static void note_memory(const ArgumentSlot& slot, MemoryRecord& memory) noexcept {
        slot.launch_.first_uses_.add(memory);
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
