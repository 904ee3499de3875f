/// \file
/// User events of the library's own. The tracker does not know of such a signal, so it must be sure to be completed.
#pragma once

#include <cleat/runtime/detail/queue_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_SETUP inline EventPtr new_signal(const QueueState& queue) {
    EventPtr signal = queue.new_event();
    signal->handle = create("create a user event", api::clCreateUserEvent, queue.raw_context);
    return signal;
}

/// Tries again if the driver is short of resources, as the commands behind the signal would otherwise never end.
inline void complete_signal(const EventState& signal) {
    constexpr int most_tries = 100;
    for (int tried = 0; tried < most_tries; ++tried)
        if (api::clSetUserEventStatus(signal.handle.get(), CL_COMPLETE) == CL_SUCCESS)
            return;
}

} // namespace cleat::inline CLEAT_ABI::detail
