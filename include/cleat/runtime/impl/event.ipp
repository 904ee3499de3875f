#pragma once

#include <cleat/runtime/detail/user_events/user_event_owner.hpp>
#include <cleat/runtime/detail/waits/sleeping.hpp>
#include <cleat/runtime/event.hpp>

#include <exception>
#include <thread>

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

} // namespace detail

CLEAT_INLINE cl_event Event::native() const {
    detail::note_sync_point(state());
    if (detail::any_pending(state().ahead) && !detail::process().forked)
        detail::UserEventTracker::of(state().context)->expose(state());
    return state().handle.get();
}

CLEAT_INLINE void Event::wait() const {
    detail::note_sync_point(state());
    const bool failed = detail::await(state()) != CL_SUCCESS;
    if (failed) {
        detail::mark_seen(state());
        detail::call_back_for_failures();
    } else if (state().judge) {
        state().is_seen = true;
        state().judge();
    }
    if (const auto producer = state().producer.lock()) {
        if (!failed && !producer->options.out_of_order)
            producer->await_lagging_verdicts(state().verdicts_before);
        producer->after_wait(failed ? detail::Report::nothing : detail::Report::verdicts);
    } else {
        detail::release_postponed(detail::process());
    }
    if (failed)
        detail::throw_failure(state());
}

CLEAT_INLINE bool Event::wait_for(std::chrono::duration<double> timeout) const {
    const auto start = std::chrono::steady_clock::now();
    detail::flush_producer(state());
    bool spins = false;
    if (const auto producer = state().producer.lock())
        spins = producer->options.spin;
    while (status() < EventStatus::complete) {
        const detail::Nanoseconds waited = std::chrono::steady_clock::now() - start;
        if (std::chrono::duration<double>{waited} >= timeout)
            return false;
        if (!spins)
            std::this_thread::sleep_for(detail::pause_after(waited));
    }
    wait();
    return true;
}

CLEAT_INLINE EventStatus Event::status() const {
    detail::check_not_forked(detail::process());
    detail::note_sync_point(state());
    const EventStatus now = detail::to_status(detail::status_of(state()));
    if (now == EventStatus::failed)
        detail::mark_seen(state());
    if (now == EventStatus::queued)
        detail::flush_producer(state());
    return now;
}

CLEAT_INLINE EventTimes Event::times() const {
    wait();
    detail::await_times(state());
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
    event.state_->is_foreign = true;
    cl_device_id device = detail::query<CL_CONTEXT_DEVICES>(event.state_->context).at(0);
    event.state_->quirks = detail::quirks_of(Device::retain(device));
    event.state_->progress = detail::new_progress(event.state_->quirks);
    if (event.info<CL_EVENT_COMMAND_TYPE>() == CL_COMMAND_USER &&
        event.info<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE)
        event.state_->owner = detail::share<detail::UserEventOwner>(*event.state_);
    return event;
}

namespace detail {

CLEAT_INLINE void wait_for_all(const std::vector<Event>& events) {
    std::exception_ptr failure;
    for (const bool waiting : {false, true}) {
        for (const Event& event : events) {
            try {
                if (waiting)
                    event.wait();
                else
                    flush_producer(Internals::state(event));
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
