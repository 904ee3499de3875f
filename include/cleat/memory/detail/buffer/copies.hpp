/// \file
/// Copies that take more than one command: to a new buffer, and to another context.
#pragma once

#include <cleat/memory/detail/buffer/transfer.hpp>

namespace cleat::inline CLEAT_ABI::detail {

std::shared_ptr<BufferState> enqueue_clone(Command& command, const Region& from, std::size_t count);

/// Copies between buffers of any two contexts. Blocks until the copy is done.
void copy_between(const Queue& queue, const Region& from, const Queue& other_queue, const Region& to);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/copies.ipp>
#endif
