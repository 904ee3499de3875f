/// \file
/// OpenGL buffers in OpenCL.
#pragma once

#include <cleat/gl/detail/buffer_link.hpp>
#include <cleat/gl/detail/loan.hpp>
#include <cleat/program/basic_arguments.hpp>

namespace cleat::inline CLEAT_ABI {
namespace gl {

/// How OpenCL uses an OpenGL buffer.
struct BufferOptions {
    Access access = Access::read_write; ///< What kernels may do. A `read_only` copy is never copied back.
    bool discard = false;               ///< Every scope overwrites all of it, so a copy need not fetch it first.
};

/// An OpenGL buffer as elements of type `T`. As a kernel argument it is acquired for that launch, which then blocks,
/// unless a `Scope` holds it.
template <class T>
class Buffer : public Object {
    static_assert(DeviceData<T>, "cleat: the elements must be DeviceData: plain data that is no pointer");

public:
    using value_type = T; ///< The element type.

    Buffer() = default;

    /// The buffer of this name in the current OpenGL context, which stays the user's. Throws unless it exists and
    /// holds a whole number of elements.
    Buffer(const Context& in, unsigned gl_name, const BufferOptions& with = {}) {
        state_ = detail::link_buffer(in, gl_name, sizeof(T), {with.access, with.discard});
    }

    /// The number of elements.
    [[nodiscard]] std::size_t size() const { return memory()->bytes / sizeof(T); }

    /// The OpenCL buffer, for its commands. Throws outside a `Scope`, and must not be used after that ends.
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
