/// \file
/// Runs a function when an event ends.
#pragma once

#include <cleat/runtime/detail/event_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The driver's status of an event, or `CL_QUEUED` if the query fails.
cl_int raw_status(cl_event event);

/// With `ask`, the callback asks the event how it ended. That would deadlock Rusticl.
cl_int add_callback(cl_event event, bool ask, std::shared_ptr<void> function, void (*run)(void*, cl_int));

/// Calls `function(status)` when the event ends, then destroys it. Nothing that it throws reaches the driver.
template <class Function>
cl_int call_when_done(const EventState& event, Function function) {
    return add_callback(event.handle.get(), event.quirks.callbacks_hide_failure,
                        share_untyped<Function>(std::move(function)),
                        [](void* own, cl_int status) { (*static_cast<Function*>(own))(status); });
}

/// Runs the callbacks of the events that have failed, which PoCL 3.1 never calls.
void call_back_for_failures();

/// Fails a user event, and returns the driver's code. The caller holds a lock, so the callbacks of the events that fail
/// are left to `call_back_for_failures`.
cl_int fail_without_callbacks(cl_event user_event, cl_int code);

/// At exit, runs the callbacks of all events that have ended, which a driver may call only later. Then gives the
/// callbacks that are running a second to return.
void call_back_at_exit();

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/callback.ipp>
#endif
