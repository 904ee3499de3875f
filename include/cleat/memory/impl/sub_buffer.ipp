#pragma once

#include <cleat/memory/detail/buffer/sub_buffer.hpp>
#include <cleat/memory/detail/buffer/transfer.hpp>
#include <cleat/memory/detail/out_of_memory.hpp>
#include <cleat/runtime/detail/spare_queue.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::size_t sub_buffer_alignment(const Context& context) {
    std::size_t alignment = 1;
    for (const Device& device : context.devices())
        alignment = (std::max)(alignment, read_limits(device).alignment);
    return alignment;
}

inline bool must_allocate_parent(const Region& part) {
    return part.bytes != 0 && !part.record()->root().is_used &&
           Internals::state(part.buffer->context).quirks.sub_buffers_hide_no_room;
}

CLEAT_INLINE void allocate_parent(const Queue& queue, const Region& part, bool is_used_next) {
    if (!must_allocate_parent(part))
        return;
    constexpr std::string_view action = "allocate a buffer";
    const std::shared_ptr<BufferState>& root = part.buffer->parent ? part.buffer->parent : part.buffer;
    Command command{queue, CommandForm::internal};
    // Only a fill is known to report a full device, but it overwrites a byte. A migration changes no data.
    if (is_used_next && !root->record->is_exposed && !root->check && !fill_is_cut_short(command, part.start() + 1))
        return enqueue_first_use(command, {root, part.start(), part.bytes, 1}, action);
    cl_mem memory = root->handle.get();
    const Label label{CommandKind::link, action, root->bytes, Wait::none, false, root->record.get()};
    enqueue_with_room(command, label, [&](const Ticket& t) {
        return api::clEnqueueMigrateMemObjects(t.queue, 1, &memory, 0, t.wait_count, t.waits, t.event);
    });
}

CLEAT_INLINE void allocate_parent(const Region& part) {
    const Context& context = part.buffer->context;
    if (!must_allocate_parent(part) || context.devices().size() != 1)
        return;
    const Queue spare = context.slot<SpareQueues>().on(context.devices().front());
    allocate_parent(spare, part, false);
    if (process().may_block())
        spare.finish();
    else
        spare.flush();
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
    allocate_parent(part);
    return create_sub_buffer(part);
}

} // namespace cleat::inline CLEAT_ABI::detail
