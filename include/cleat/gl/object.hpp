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

/// A `gl::Buffer` or a `gl::Image` of any element type. Copies refer to the same object. The object belongs to the
/// OpenGL context that was current when the object was made, and must be destroyed before that context.
class Object : public SharedObject<Object, detail::GlObject> {
public:
    /// Returns the object's name in OpenGL.
    [[nodiscard]] unsigned name() const;
    /// Returns whether OpenCL uses OpenGL's own memory. If not, the data is copied when a `Scope` begins and ends.
    [[nodiscard]] bool shared() const;
    /// Returns whether a `Scope` holds the object.
    [[nodiscard]] bool acquired() const;
    /// Returns what kernels may do with the object.
    [[nodiscard]] Access access() const;
    /// Returns the OpenCL context that the object belongs to.
    [[nodiscard]] Context context() const;

    /// \cond
protected:
    /// Throws unless a `Scope` holds the object.
    void check_acquired() const;
    /// \endcond

private:
    friend detail::Internals;
    static constexpr const char* class_name = "gl::Buffer or gl::Image";
};

} // namespace gl
} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/gl/impl/object.ipp>
#endif
