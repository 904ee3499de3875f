/// \file
/// Checks and sets numbers and buffers.
#pragma once

#include <cleat/memory/buffer.hpp>
#include <cleat/program/detail/launch/set_buffer.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Plain data, but for views such as spans, which hold a host address.
template <class T>
concept ValueArgument = DeviceData<T> &&(!ContiguousRange<T> || Container<T>);

void set_number(const ArgumentSlot& slot, const Number& number, Scalar to);

template <class T>
CLEAT_HOT inline const BufferState& checked_buffer(const ArgumentSlot& slot, const Buffer<T>& buffer) {
    if (!buffer) [[unlikely]]
        slot.refuse("this Buffer is empty: it was default-constructed, moved from or reset");
    const BufferState& state = Internals::state(buffer);
    if (const char* reason = unusable_on(Internals::state(slot.queue()), state)) [[unlikely]]
        slot.refuse(reason, CL_INVALID_CONTEXT);
    if (state.options.access == Access::write_only && slot.parameter().access == Access::read_only) [[unlikely]]
        slot.refuse("the buffer is write_only, and the kernel can only read it");
    return state;
}

/// The checks for a buffer that the host has mapped or lent. `alignment` is that of its elements on the host.
void check_host_side(const ArgumentSlot& slot, const BufferState& buffer, std::size_t offset, std::size_t bytes,
                     std::size_t alignment);

/// Refuses a part that the queue's device cannot take.
std::shared_ptr<BufferState> sub_buffer(const ArgumentSlot& slot, const Region& part);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/set_arguments.ipp>
#endif
