#pragma once

#include <cleat/runtime/detail/event_state.hpp>
#include <cleat/runtime/detail/waits/host_wait.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE bool any_pending(const UserEventList& list) noexcept {
    return std::any_of(list.begin(), list.end(), [](const auto& event) { return event->is_pending(); });
}

CLEAT_INLINE bool any_failed(const UserEventList& list) noexcept {
    return std::any_of(list.begin(), list.end(), [](const auto& event) { return event->has_failed(); });
}

CLEAT_INLINE cl_int status_of(EventState& event) {
    if (const cl_int known = event.failure; known != CL_SUCCESS)
        return known;
    cl_int status = query<CL_EVENT_COMMAND_EXECUTION_STATUS>(event.handle.get());
    if (status > CL_COMPLETE && is_finished(event))
        status = CL_COMPLETE;
    // Not every driver cancels the last piece of a command with the first.
    if (status == CL_COMPLETE && event.first && event.first->is_cancellable)
        status = std::min<cl_int>(status, status_of(*event.first));
    if (status < CL_COMPLETE)
        event.failure = status;
    return status;
}

CLEAT_INLINE cl_int outcome_of(EventState& event) {
    check_not_forked(process());
    cl_event raw = event.handle.get();
    const cl_int code = is_finished(event) ? CL_SUCCESS : api::clWaitForEvents(1, &raw);
    // Not every driver's wait reports a failed command, and none says why.
    if (const cl_int status = status_of(event); status < CL_COMPLETE)
        return status;
    // When an event that the command waited for has failed, Intel's driver reports that in the wait alone.
    if (code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
        return event.failure = code;
    check(code, "wait for an event");
    return CL_SUCCESS;
}

CLEAT_INLINE cl_int await_event(EventState& event) {
    check_not_forked(process());
    if (is_finished(event))
        return outcome_of(event);
    HostWait wait{.position = event.position, .event = event.handle.get()};
    return wait_on_host(event.progress.get(), wait, [&] { return outcome_of(event); });
}

CLEAT_INLINE void await_times(const EventState& event) {
    if (cl_event raw = event.handle.get(); is_finished(event))
        static_cast<void>(api::clWaitForEvents(1, &raw)); // `time_of` reports any failure
}

CLEAT_INLINE std::chrono::nanoseconds time_of(const EventState& event, cl_profiling_info stage) {
    if (event.quirks.gives_no_times)
        fail(CL_PROFILING_INFO_NOT_AVAILABLE, {"cannot read an event's times: this driver does not time commands"});
    cl_ulong value = 0;
    cl_int code = read_info(event.handle.get(), stage, value);
    if (code == CL_SUCCESS && value == 0 && stage == CL_PROFILING_COMMAND_END && event.quirks.untimed_is_zero)
        code = CL_PROFILING_INFO_NOT_AVAILABLE;
    check(code, code == CL_PROFILING_INFO_NOT_AVAILABLE
                    ? "read an event's times: make its Queue with {.profiling = true}"
                    : "read an event's times");
    return std::chrono::nanoseconds{
        static_cast<std::chrono::nanoseconds::rep>(event.quirks.times_are_ticks ? value * 125 / 3 : value)};
}

CLEAT_INLINE void mark_seen(EventState& event) noexcept {
    event.is_seen = true;
    if (event.first)
        event.first->is_seen = true;
}

CLEAT_INLINE void throw_failure(EventState& event) {
    mark_seen(event);
    fail(event.failure, {"a command failed on the device, or an event that it waited for did"});
}

CLEAT_INLINE EventPtr alias_of(const EventState& event) {
    EventPtr alias = share<EventState>();
    alias->handle = Handle<cl_event>::retain(event.handle.get());
    alias->context = event.context;
    alias->quirks = event.quirks;
    alias->failure = event.failure.load();
    alias->is_foreign = true;
    return alias;
}

} // namespace cleat::inline CLEAT_ABI::detail
