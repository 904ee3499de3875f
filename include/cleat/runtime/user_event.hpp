/// \file
/// Events that the host completes.
#pragma once

#include <cleat/runtime/context.hpp>
#include <cleat/runtime/event.hpp>

namespace cleat::inline CLEAT_ABI {

/// An event that delays the commands that depend on it until the host calls `complete` or `fail`. If its last copy is
/// destroyed before either call, the event fails.
///
/// \snippet runtime.cpp UserEvent
class UserEvent : public Event {
public:
    /// Makes an empty `UserEvent`, which converts to false.
    UserEvent() = default;

    /// Makes an event that is not yet set.
    explicit UserEvent(const Context& context);

    /// Sets the event as complete, so that the commands that depend on it can run. Throws an `Error` if the event was
    /// already set.
    void complete() const;

    /// Sets the event as failed with the negative `code`, which cancels the commands that depend on it. Throws an
    /// `Error` if the event was already set. On PoCL and on NVIDIA's driver, the call blocks until the work that is
    /// running ahead of those commands has ended.
    void fail(cl_int code) const;
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/user_event.ipp>
#endif
