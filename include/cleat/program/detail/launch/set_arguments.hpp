/// \file
/// Checks and sets numbers and buffers.
#pragma once

#include <cleat/memory/buffer.hpp>
#include <cleat/program/detail/launch/set_buffer.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Plain data that can be passed by value. Views such as spans are excluded, because they hold a host address.
template <class T>
concept ValueArgument = DeviceData<T> &&(!ContiguousRange<T> || Container<T>);

/// Converts a number to the type `to` and sets it as the argument. Throws if the number does not fit that type.
void set_number(const ArgumentSlot& slot, const Number& number, Scalar to);

CLEAT_HOT inline void check_buffer(const ArgumentSlot& slot, const BufferState& state) {
    if (const char* reason = unusable_on(Internals::state(slot.queue()), state)) [[unlikely]]
        slot.refuse(reason, CL_INVALID_CONTEXT);
    if (state.options.access == Access::write_only && slot.parameter().access == Access::read_only) [[unlikely]]
        slot.refuse("the buffer is write_only, and the kernel can only read it");
}

template <class T>
CLEAT_HOT inline const BufferState& checked_buffer(const ArgumentSlot& slot, const Buffer<T>& buffer) {
    if (!buffer) [[unlikely]]
        slot.refuse("this Buffer is empty: it was default-constructed, moved from or reset");
    check_buffer(slot, Internals::state(buffer));
    return Internals::state(buffer);
}

/// Throws if the kernel cannot use this part of a buffer that is mapped or that lives in borrowed host memory.
/// `alignment` is the alignment of the buffer's elements on the host.
void check_host_side(const ArgumentSlot& slot, const BufferState& buffer, std::size_t offset, std::size_t bytes,
                     std::size_t alignment);

/// Creates a sub-buffer for a slice. Throws unless the slice's offset is aligned for the queue's device.
std::shared_ptr<BufferState> sub_buffer(const Launch& launch, const ArgumentSlot& slot, const Region& part);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/set_arguments.ipp>
#endif
