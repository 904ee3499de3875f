/// \file
/// Creates sub-buffers.
#pragma once

#include <cleat/memory/detail/buffer/buffer_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the alignment, in bytes, that suits every device of the context.
std::size_t sub_buffer_alignment(const Context& context);

/// Has the driver allocate an unused buffer before it gets a sub-buffer, if the driver's `sub_buffers_hide_no_room`. If
/// the device is full, this makes room or throws. `is_used_next` says that the part belongs to the queue's next
/// command, and that no command which is enqueued later can run before that command.
void allocate_parent(const Queue& queue, const Region& part, bool is_used_next);

/// Like the other overload, for a sub-buffer or an image whose queue is not known. It blocks until the allocation is
/// done. It does nothing if the context has several devices.
void allocate_parent(const Region& part);

/// Creates a sub-buffer of the root, as sub-buffers do not nest. The caller has checked the alignment.
std::shared_ptr<BufferState> create_sub_buffer(const Region& part);

/// Creates a sub-buffer. Throws unless its offset is aligned for every device of the context.
std::shared_ptr<BufferState> sub_buffer(const Region& part);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/sub_buffer.ipp>
#endif
