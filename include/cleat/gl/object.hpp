/// \file
/// What OpenGL buffers and textures have in common.
#pragma once

#include <cleat/memory/access.hpp>
#include <cleat/runtime/sequence.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

class GlObject;

} // namespace detail

namespace gl {

/// A `gl::Buffer` or a `gl::Image`, whatever its type. Copies share it. It belongs to the OpenGL context that was
/// current when it was made, and must end before that does.
class Object : public detail::Shared<Object, detail::GlObject> {
public:
    /// OpenGL's name for it.
    [[nodiscard]] unsigned name() const;
    /// Whether OpenCL works in OpenGL's own memory. If not, it is copied at each end of a `Scope`.
    [[nodiscard]] bool shared() const;
    /// Whether a `Scope` holds it.
    [[nodiscard]] bool acquired() const;
    /// What kernels may do with it.
    [[nodiscard]] Access access() const;
    /// The OpenCL context that it belongs to.
    [[nodiscard]] Context context() const;

protected:
    /// Throws unless a `Scope` holds it.
    void check_acquired() const;

private:
    friend detail::Internals;
    static constexpr const char* class_name = "gl::Buffer or gl::Image";
};

} // namespace gl
} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/gl/impl/object.ipp>
#endif
