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
    // Only a vector, or a struct that holds one, needs it.
    alignment = type.lanes > 1 ? type.size : type.lanes == 0 && type.size != 0 && alignment >= 16 ? alignment : 1;
    if (const Refusal refusal = host_side_refusal(Internals::state(slot.queue()), buffer, offset, bytes, alignment);
        refusal.code != CL_SUCCESS)
        slot.refuse(refusal.reason, refusal.code);
}

CLEAT_INLINE std::shared_ptr<BufferState> sub_buffer(const ArgumentSlot& slot, const BufferState& whole,
                                                     std::size_t offset, std::size_t bytes) {
    auto part = new_buffer_state(whole.context, bytes, whole.options);
    if (bytes == 0)
        return part;
    cl_mem parent = query<CL_MEM_ASSOCIATED_MEMOBJECT>(whole.handle.get());
    const cl_buffer_region region{offset + (parent ? query<CL_MEM_OFFSET>(whole.handle.get()) : 0), bytes};
    const QueueState& queue = Internals::state(slot.queue());
    if (region.origin % queue.limits.alignment != 0)
        slot.refuse(
            text({"the slice starts at byte ", region.origin, ", and ", queue.device.name(), " needs an alignment of ",
                  queue.limits.alignment, " bytes; pass its buffer() and offset() instead"}),
            CL_MISALIGNED_SUB_BUFFER_OFFSET);
    part->handle = create("create a sub-buffer", api::clCreateSubBuffer, parent ? parent : whole.handle.get(),
                          cl_mem_flags{0}, cl_buffer_create_type{CL_BUFFER_CREATE_TYPE_REGION}, &region);
    return part;
}

} // namespace cleat::inline CLEAT_ABI::detail
