#pragma once

#include <cleat/memory/detail/buffer/sub_buffer.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::size_t sub_buffer_alignment(const Context& context) {
    std::size_t alignment = 1;
    for (const Device& device : context.devices())
        alignment = (std::max)(alignment, read_limits(device).alignment);
    return alignment;
}

CLEAT_INLINE std::shared_ptr<BufferState> create_sub_buffer(const Region& part) {
    const BufferState& whole = *part.buffer;
    auto made = new_buffer_state(whole.context, part.bytes, whole.options);
    made->pool_queue = whole.pool_queue;
    made->record->parent = whole.root().record;
    if (part.bytes == 0)
        return made;
    made->parent = whole.parent ? whole.parent : part.buffer;
    made->acquired_by = whole.acquired_by;
    made->origin = part.start();
    made->user_memory = whole.user_memory ? static_cast<const char*>(whole.user_memory) + part.offset : nullptr;
    const cl_buffer_region region{part.start(), part.bytes};
    made->handle = create("create a sub-buffer", api::clCreateSubBuffer, part.root_memory(), cl_mem_flags{0},
                          cl_buffer_create_type{CL_BUFFER_CREATE_TYPE_REGION}, &region);
    return made;
}

CLEAT_INLINE std::shared_ptr<BufferState> sub_buffer(const Region& part) {
    if (part.bytes == part.buffer->bytes)
        return part.buffer;
    if (const std::size_t alignment = sub_buffer_alignment(part.buffer->context);
        part.bytes != 0 && part.start() % alignment != 0)
        fail(CL_MISALIGNED_SUB_BUFFER_OFFSET, {"cannot make a sub-buffer: the slice starts at byte ", part.start(),
                                               ", and its context needs an alignment of ", alignment,
                                               " bytes; slice_alignment<T>(context) gives that in elements"});
    return create_sub_buffer(part);
}

} // namespace cleat::inline CLEAT_ABI::detail
