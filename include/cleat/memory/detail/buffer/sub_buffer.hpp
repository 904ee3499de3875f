/// \file
/// Creates sub-buffers.
#pragma once

#include <cleat/memory/detail/buffer/buffer_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the alignment, in bytes, that suits every device of the context.
std::size_t sub_buffer_alignment(const Context& context);

/// Creates a sub-buffer of the root, as sub-buffers do not nest. The caller has checked the alignment.
std::shared_ptr<BufferState> create_sub_buffer(const Region& part);

/// Creates a sub-buffer. Throws unless its offset is aligned for every device of the context.
std::shared_ptr<BufferState> sub_buffer(const Region& part);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/sub_buffer.ipp>
#endif
