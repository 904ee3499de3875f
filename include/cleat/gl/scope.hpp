/// \file
/// Acquires OpenGL objects for OpenCL, and releases them.
#pragma once

#include <cleat/gl/object.hpp>
#include <cleat/program/kernel_argument.hpp>

namespace cleat::inline CLEAT_ABI::gl {

/// Acquires OpenGL objects for a queue. While the scope exists, the queue may use the objects and OpenGL must not. The
/// constructor blocks until OpenGL's work on the objects has finished, and the destructor blocks until the queue's work
/// has finished. An object that an outer scope on the same queue holds stays with the outer scope. A scope can be moved
/// but not copied.
///
/// \snippet reference.cpp Scope
class Scope {
public:
    /// Acquires the objects, and blocks. Throws, with nothing acquired, if an object's OpenGL context is not current,
    /// or if an object was deleted or redefined, belongs to another OpenCL context, or is held on another queue.
    template <std::derived_from<Object>... Objects>
    explicit Scope(const Queue& queue, const Objects&... objects) : Scope{queue, std::vector<Object>{objects...}} {}

    /// Acquires a list of objects that is built at run time, and blocks. Throws as the constructor from separate
    /// objects does.
    Scope(const Queue& queue, const std::vector<Object>& objects);

    /// Takes over the other scope's objects, and leaves the other scope empty.
    Scope(Scope&&) noexcept = default;
    Scope& operator=(Scope&&) = delete;

    /// Releases the objects, and logs any failure. Blocks until the queue has finished, unless waiting could deadlock,
    /// as behind a pending user event. In that case the destructor logs a warning.
    ~Scope();

    /// Releases the objects now, and blocks until the queue has finished. Throws for a failure that the destructor
    /// could only log. After a failure, `release` may be called again.
    void release();

private:
    void add(const std::shared_ptr<detail::GlObject>& object);
    void release_object(detail::GlObject& object) const;
    void acquire_or_release(bool acquire) const;

    Queue queue_;
    std::vector<std::shared_ptr<detail::GlObject>> held_;
    std::vector<cl_mem> shared_; ///< The shared objects that the driver has yet to release.
};

} // namespace cleat::inline CLEAT_ABI::gl

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/gl/impl/scope.ipp>
#endif
