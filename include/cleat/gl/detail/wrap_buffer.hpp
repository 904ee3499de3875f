/// \file
/// Wraps an OpenGL buffer for OpenCL.
#pragma once

#include <cleat/gl/detail/sharing_calls.hpp>
#include <cleat/memory/detail/buffer/buffer_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class GlObject;

std::shared_ptr<GlObject> wrap_gl_buffer(const Context& in, unsigned name, std::size_t element, const GlUse& use);

/// Returns the OpenCL buffer of an object that `wrap_gl_buffer` made.
const std::shared_ptr<BufferState>& buffer_of(const GlObject& object);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/gl/impl/wrap_buffer.ipp>
#endif
