/// \file
/// OpenGL buffers in OpenCL.
#pragma once

#include <cleat/gl/detail/argument.hpp>
#include <cleat/gl/detail/sharing_calls.hpp>
#include <cleat/program/basic_arguments.hpp>

namespace cleat::inline CLEAT_ABI {

namespace detail {

std::shared_ptr<GlObject> wrap_gl_buffer(const Context& in, unsigned name, std::size_t element, const GlUse& use);

/// Returns the OpenCL buffer of an object that `wrap_gl_buffer` made.
const std::shared_ptr<BufferState>& buffer_of(const GlObject& object);

} // namespace detail
namespace gl {

/// How OpenCL uses an OpenGL buffer.
struct BufferOptions {
    Access access = Access::read_write; ///< What kernels may do. A `read_only` copy is never copied back.
    /// Whether every `Scope` overwrites the whole buffer. If so, a copied buffer is not read from OpenGL first.
    bool discard = false;
};

/// An OpenGL buffer of elements of type `T`, for use in OpenCL. If the buffer is a kernel argument and no `Scope` holds
/// it, the launch acquires the buffer, blocks until the kernel finishes, and releases the buffer.
template <class T>
class Buffer : public Object {
    static_assert(DeviceData<T>, "cleat: the elements must be DeviceData: plain data that is no pointer");

public:
    using value_type = T; ///< The element type.

    /// Makes an empty `gl::Buffer`, which converts to false.
    Buffer() = default;

    /// Wraps the buffer named `gl_name` in the current OpenGL context. The caller still owns the OpenGL buffer.
    /// Throws unless that buffer exists and holds a whole number of elements.
    Buffer(const Context& in, unsigned gl_name, const BufferOptions& with = {}) {
        state_ = detail::wrap_gl_buffer(in, gl_name, sizeof(T), {with.access, with.discard});
    }

    /// Returns the number of elements.
    [[nodiscard]] std::size_t size() const { return memory()->bytes / sizeof(T); }

    /// Returns the OpenCL buffer, for commands such as `read` and `fill`. Throws unless a `Scope` holds this object.
    /// The result must not be used after that scope ends.
    [[nodiscard]] cleat::Buffer<T> buffer() const {
        check_acquired();
        return detail::Internals::wrap<cleat::Buffer<T>>(memory());
    }

private:
    [[nodiscard]] const std::shared_ptr<detail::BufferState>& memory() const { return detail::buffer_of(state()); }
};

} // namespace gl

/// \cond
template <class T>
struct KernelArgument<gl::Buffer<T>> : detail::GlArgument<gl::Buffer<T>, Buffer<T>, &gl::Buffer<T>::buffer> {
    static constexpr ArgumentType type{.kind = ParameterKind::memory, .type = type_of<T>, .name = "gl::Buffer"};
};
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/gl/impl/buffer.ipp>
#endif
