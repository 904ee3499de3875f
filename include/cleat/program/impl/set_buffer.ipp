#pragma once

#include <cleat/memory/detail/flags.hpp>
#include <cleat/program/detail/launch/set_buffer.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void BufferSetter::note_may_wait_for_host(const ArgumentSlot& slot) {
    if (slot.launch_.check_)
        slot.launch_.check_->may_wait_for_host = true;
}

CLEAT_INLINE void BufferSetter::note(const ArgumentSlot& slot, BufferUse use) {
    use.index = slot.index();
    slot.launch_.check_->buffers.push_back(std::move(use));
}

CLEAT_INLINE void BufferSetter::note(const ArgumentSlot& slot, const std::shared_ptr<BufferState>& buffer,
                                     std::size_t element, Scalar scalar) {
    const Parameter& parameter = slot.parameter();
    const TypeInfo type = parameter.type.scalar != Scalar::none ? parameter.type : TypeInfo{.scalar = scalar};
    if (element == 1 && parameter.type.size != 0) // bytes suit any pointer, and messages count what it points to
        element = parameter.type.size;
    note(slot, BufferUse::of({buffer, 0, buffer->bytes, element}, type, can_write(parameter.access), slot.subject()));
}

} // namespace cleat::inline CLEAT_ABI::detail
