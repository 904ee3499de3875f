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
class Object {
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

    /// False when default-constructed, moved from or reset. Using such an object throws.
    explicit operator bool() const noexcept { return state_ != nullptr; }
    /// Lets go of the object.
    void reset() noexcept { state_.reset(); }
    /// Compares identity.
    friend bool operator==(const Object&, const Object&) = default;

protected:
    /// Throws for an empty object.
    [[nodiscard]] detail::GlObject& state() const;

    /// Throws unless a `Scope` holds it.
    void check_acquired() const;

    std::shared_ptr<detail::GlObject> state_; ///< Null in an empty object.

private:
    friend detail::Internals;
};

} // namespace gl
} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/gl/impl/object.ipp>
#endif
