#pragma once

#include <cleat/runtime/detail/open_gate.hpp>
#include <cleat/runtime/detail/timeline.hpp>
#include <cleat/runtime/event.hpp>

#include <exception>

namespace cleat::inline CLEAT_ABI {
namespace detail {

constexpr EventStatus to_status(cl_int raw) {
    return raw < CL_COMPLETE ? EventStatus::failed : static_cast<EventStatus>(CL_QUEUED - raw);
}

CLEAT_INLINE std::string describe(const EventState& state) {
    constexpr const char* names[] = {"queued", "submitted", "running", "complete", "failed"};
    const EventStatus status = to_status(query<CL_EVENT_COMMAND_EXECUTION_STATUS>(state.handle.get()));
    return text({"Event (", names[static_cast<int>(status)], ")"});
}

CLEAT_INLINE void flush_producer(const EventState& state, cl_command_queue except) {
    check_not_forked(process());
    const auto timeline = state.producer.lock();
    cl_command_queue queue = timeline ? timeline->queue : nullptr;
    // The queue of a finished command may be gone.
    if (state.foreign && query<CL_EVENT_COMMAND_EXECUTION_STATUS>(state.handle.get()) == CL_QUEUED)
        queue = query<CL_EVENT_COMMAND_QUEUE>(state.handle.get());
    if (queue && queue != except)
        check(timeline ? timeline->flush() : api::clFlush(queue), "flush the queue of an event");
}

} // namespace detail

CLEAT_INLINE cl_event Event::native() const {
    if (detail::any_open(state().ahead) && !detail::process().forked) {
        const std::shared_ptr<detail::Gates> gates = detail::gates_of(state().context);
        for (const auto& gate : state().ahead)
            gates->escape(*gate);
    }
    return state().handle.get();
}

CLEAT_INLINE void Event::wait() const {
    const cl_int failure = detail::await(state());
    if (failure != CL_SUCCESS) {
        detail::tell(state());
        detail::call_back_for_failures();
    }
    const auto timeline = state().producer.lock();
    if (timeline)
        timeline->waited();
    if (failure != CL_SUCCESS)
        detail::fail(failure, {"a command failed on the device, or an event that it waited for did"});
    if (timeline)
        timeline->gates->inspections.report();
}

CLEAT_INLINE EventStatus Event::status() const {
    detail::check_not_forked(detail::process());
    const EventStatus now = detail::to_status(detail::status_of(state()));
    if (now == EventStatus::failed)
        detail::tell(state());
    if (now == EventStatus::queued)
        detail::flush_producer(state());
    return now;
}

CLEAT_INLINE EventTimes Event::times() const {
    wait();
    const detail::EventState& first = state().first ? *state().first : state();
    return {time_of(first, CL_PROFILING_COMMAND_QUEUED), time_of(first, CL_PROFILING_COMMAND_SUBMIT),
            time_of(first, CL_PROFILING_COMMAND_START), time_of(state(), CL_PROFILING_COMMAND_END)};
}

CLEAT_INLINE std::chrono::nanoseconds Event::duration() const {
    const EventTimes stages = times();
    return stages.ended - stages.started;
}

CLEAT_INLINE Event Event::from_handle(detail::Handle<cl_event> handle) {
    Event event;
    event.state_ = detail::share<detail::EventState>();
    event.state_->handle = std::move(handle);
    event.state_->context = event.info<CL_EVENT_CONTEXT>();
    event.state_->foreign = true;
    cl_device_id device = detail::query<CL_CONTEXT_DEVICES>(event.state_->context).at(0);
    event.state_->quirks = detail::quirks_of(Device::retain(device));
    if (event.info<CL_EVENT_COMMAND_TYPE>() == CL_COMMAND_USER &&
        event.info<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE)
        event.state_->gate = detail::share<detail::OpenGate>(*event.state_);
    return event;
}

namespace detail {

CLEAT_INLINE void wait_for_all(const std::vector<Event>& events) {
    std::exception_ptr failure;
    for (const bool waiting : {false, true}) {
        for (const Event& event : events) {
            try {
                waiting ? event.wait() : flush_producer(Internals::state(event));
            } catch (const Error&) {
                failure = failure ? failure : std::current_exception();
            }
        }
    }
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace detail
} // namespace cleat::inline CLEAT_ABI
