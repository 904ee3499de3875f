#pragma once

#include <cleat/runtime/detail/user_events/user_event_owner.hpp>
#include <cleat/runtime/detail/waits/sleeping.hpp>
#include <cleat/runtime/user_event.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE UserEvent::UserEvent(const Context& context) {
    state_ = detail::share<detail::EventState>();
    state_->context = context.native();
    state_->quirks = detail::Internals::state(context).quirks;
    state_->progress = detail::new_progress(state_->quirks);
    state_->handle = detail::create("create a user event", detail::api::clCreateUserEvent, context.native());
    state_->owner = detail::share<detail::UserEventOwner>(*state_);
}

CLEAT_INLINE void UserEvent::complete() const {
    detail::check_not_forked(detail::process());
    state().owner->complete();
}

CLEAT_INLINE void UserEvent::fail(cl_int code) const {
    if (code >= 0)
        detail::fail(CL_INVALID_VALUE, {"a UserEvent fails with a negative code: got ", code});
    detail::check_not_forked(detail::process());
    state().owner->fail(code);
}

} // namespace cleat::inline CLEAT_ABI
