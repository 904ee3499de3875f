/// \file
/// The events that a command waits for.
#pragma once

#include <cleat/runtime/detail/queue_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Given an event that has failed already, drivers hang or run the command as if it had not. So they never get one.
inline bool has_failed(const Event& event) {
    return Internals::state(event).failure != CL_SUCCESS ||
           event.info<CL_EVENT_COMMAND_EXECUTION_STATUS>() < CL_COMPLETE;
}

/// Throws the event's failure, if it has one yet.
inline void check_not_failed(const Event& event) {
    if (has_failed(event))
        event.wait();
}

/// The raw handle of an event that a command of this queue is to wait for.
inline cl_event dependency(const QueueState& queue, const Event& event) {
    const EventState& state = Internals::state(event);
    if (state.context != queue.raw_context)
        fail(CL_INVALID_CONTEXT, {"a command cannot wait for an event of another context: call wait() on it first"});
    flush_producer(state, queue.handle.get());
    return state.handle.get();
}

} // namespace cleat::inline CLEAT_ABI::detail
