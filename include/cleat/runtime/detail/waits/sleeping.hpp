/// \file
/// Polls and sleeps through long waits, on a driver whose `waits_spin`.
#pragma once

#include <cleat/runtime/detail/queue_state.hpp>
#include <cleat/runtime/detail/waits/host_wait.hpp>

#include <thread>

namespace cleat::inline CLEAT_ABI::detail {

/// Whether the rest of the wait must be left to the driver.
CLEAT_SETUP inline bool is_stopped(const HostWait& wait) noexcept {
    return (wait.stop && *wait.stop) || (wait.queue && wait.queue->hides_ends());
}

/// Returns once the event has ended or the wait is stopped. It also returns if a call fails, as the driver's own wait
/// follows. The event's queue is flushed first.
CLEAT_SETUP inline void poll_event(cl_event event, const HostWait& wait, Nanoseconds expected) {
    cl_int status = CL_QUEUED;
    const auto is_pending = [&] {
        return read_info(event, CL_EVENT_COMMAND_EXECUTION_STATUS, status) == CL_SUCCESS && status > CL_COMPLETE;
    };
    if (!is_pending()) // the queue of a finished command may be gone
        return;
    cl_command_queue queue = nullptr; // a user event has none
    if (status != CL_RUNNING &&
        (read_info(event, CL_EVENT_COMMAND_QUEUE, queue) != CL_SUCCESS || (queue && api::clFlush(queue) != CL_SUCCESS)))
        return;
    while (!is_stopped(wait) && is_pending())
        std::this_thread::sleep_for(pause_after(std::chrono::steady_clock::now() - wait.start, expected));
}

CLEAT_SETUP inline void record_once(QueueProgress& progress, HostWait& wait) noexcept {
    if (!std::exchange(wait.is_recorded, true))
        progress.history.add(wait.work, std::chrono::steady_clock::now() - wait.start);
}

CLEAT_SETUP inline void poll_unless_short(QueueProgress& progress, HostWait& wait) {
    wait.work = progress.work_until(wait.position);
    wait.start = std::chrono::steady_clock::now();
    const WaitRecord record = progress.history.find(wait.work);
    if (record.polls_left == 0 || is_stopped(wait))
        return;
    cl_event event = wait.event;
    if (!event) {
        if (api::clEnqueueMarkerWithWaitList(wait.queue->handle.get(), 0, nullptr, &event) != CL_SUCCESS)
            return;
        wait.marker = Handle{event};
    }
    poll_event(event, wait, record.last);
    record_once(progress, wait); // without the time of a transfer that follows
}

inline constexpr Sleeper polling_sleeper{poll_unless_short, record_once};

/// The progress for a new queue, or for an event whose queue cleat does not know. It is null unless the driver has a
/// behaviour that needs it.
CLEAT_SETUP inline std::shared_ptr<QueueProgress> new_progress(const Quirks& quirks, bool spin = false) {
    if (!quirks.waits_spin && !quirks.copies_small_writes)
        return nullptr;
    return share<QueueProgress>(quirks.waits_spin && !spin ? &polling_sleeper : nullptr);
}

} // namespace cleat::inline CLEAT_ABI::detail
