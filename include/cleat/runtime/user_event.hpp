/// \file
/// Events that the host completes.
#pragma once

#include <cleat/runtime/context.hpp>
#include <cleat/runtime/event.hpp>

namespace cleat::inline CLEAT_ABI {

/// An event that holds commands back until the host sets it. If its last copy is dropped first, it fails.
class UserEvent : public Event {
public:
    UserEvent() = default;

    /// Makes an event that is not yet set.
    explicit UserEvent(const Context& context);

    /// Lets the waiting commands run. Throws if the event was set before.
    void complete() const;

    /// Cancels the waiting commands with a negative code. Throws if the event was set before. On PoCL and on NVIDIA's
    /// driver, this blocks until the work that is running ahead of those commands has ended.
    void fail(cl_int code) const;
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/user_event.ipp>
#endif
