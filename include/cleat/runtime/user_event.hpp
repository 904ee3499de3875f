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

    /// An event that is not yet set.
    explicit UserEvent(const Context& context) {
        state_ = std::make_shared<detail::EventState>();
        state_->context = context.native();
        state_->handle = detail::create("create a user event", detail::api::clCreateUserEvent, context.native());
        state_->gate = std::make_shared<detail::OpenGate>(native());
    }

    /// Lets the waiting commands run. Throws if it was set before.
    void complete() const { set(CL_COMPLETE); }

    /// Fails the waiting commands with a negative code. Throws if it was set before.
    void fail(cl_int code) const {
        if (code >= 0)
            detail::fail(CL_INVALID_VALUE, {"a UserEvent fails with a negative code: got ", code});
        set(code);
    }

private:
    void set(cl_int code) const {
        auto& gate = *static_cast<detail::OpenGate*>(state().gate.get());
        if (!gate.is_open()) // not every driver refuses this
            detail::fail(CL_INVALID_OPERATION, {"cannot set a UserEvent twice"});
        detail::check(detail::api::clSetUserEventStatus(native(), code), "set a UserEvent");
        gate.close();
    }
};

} // namespace cleat::inline CLEAT_ABI
