#pragma once

#include <cleat/program/detail/launch/set_arguments.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void set_number(const ArgumentSlot& slot, const Number& number, Scalar to) {
    ScalarBytes bytes;
    if (!convert(number, to, bytes)) [[unlikely]]
        slot.refuse(explain_refusal(number, to));
    slot.set_bytes(bytes, row_of(to).size);
}

CLEAT_INLINE void check_host_side(const ArgumentSlot& slot, const BufferState& buffer, std::size_t offset,
                                  std::size_t bytes, std::size_t alignment) {
    const TypeInfo& type = slot.parameter().type;
    // Of structs, only one that holds a vector is known to need its alignment.
    alignment = type.lanes != 0 ? type.size : type.size != 0 && alignment >= 16 ? alignment : 1;
    if (const Refusal refusal = host_side_refusal(Internals::state(slot.queue()), buffer, offset, bytes, alignment);
        refusal.code != CL_SUCCESS)
        slot.refuse(refusal.reason, refusal.code);
}

CLEAT_INLINE std::shared_ptr<BufferState> sub_buffer(const Launch& launch, const ArgumentSlot& slot,
                                                     const Region& part) {
    const QueueState& queue = Internals::state(slot.queue());
    if (part.bytes != 0 && part.start() % queue.limits.alignment != 0)
        slot.refuse(
            text({"the slice starts at byte ", part.start(), ", and ", queue.device.name(), " needs an alignment of ",
                  queue.limits.alignment, " bytes; pass its buffer() and offset() instead"}),
            CL_MISALIGNED_SUB_BUFFER_OFFSET);
    if (queue.quirks.sub_buffers_hide_no_room) {
        allocate_parent(slot.queue(), part, !launch.is_async() && queue.sees_all_commands() && !queue.is_held_back());
    }
    return create_sub_buffer(part);
}

} // namespace cleat::inline CLEAT_ABI::detail
