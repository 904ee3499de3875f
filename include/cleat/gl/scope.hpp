/// \file
/// Hands objects from OpenGL to OpenCL and back.
#pragma once

#include <cleat/gl/object.hpp>
#include <cleat/program/kernel_argument.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

class GlObject;

} // namespace detail

namespace gl {

/// While it lives, a queue may use these objects and OpenGL must not. It begins after OpenGL's work on them, and
/// ends after the queue's; both block. Objects that an outer scope on the queue holds stay with that one. Move-only.
class Scope {
public:
    /// Throws, with nothing acquired, if an object's OpenGL context is not current, if the object was deleted or
    /// redefined, or if it is of another context or held on another queue.
    template <std::derived_from<Object>... Objects>
    explicit Scope(const Queue& queue, const Objects&... objects) : Scope{queue, std::vector<Object>{objects...}} {}

    /// The same for a list that is built at run time.
    Scope(const Queue& queue, const std::vector<Object>& objects);

    /// Leaves the other holding nothing.
    Scope(Scope&&) noexcept = default;
    Scope& operator=(Scope&&) = delete;

    /// Releases, and logs a failure.
    ~Scope();

    /// Ends the scope early, and throws a failure that the destructor could only log. It may then be tried again.
    void release();

private:
    void add(const std::shared_ptr<detail::GlObject>& object);
    void give_back(detail::GlObject& object) const;
    void hand_over(bool acquire) const;

    Queue queue_;
    std::vector<std::shared_ptr<detail::GlObject>> held_;
    std::vector<cl_mem> shared_; ///< Those of them that the driver has yet to release.
};

} // namespace gl
} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/gl/impl/scope.ipp>
#endif
