/// \file
/// Events: the progress of one command.
#pragma once

#include <cleat/runtime/timeline.hpp>

#include <chrono>

namespace cleat::inline CLEAT_ABI {

/// How far a command has come.
enum class EventStatus { queued, submitted, running, complete, failed };

/// When a command passed each stage, on the device's clock.
struct EventTimes {
    std::chrono::nanoseconds queued{};    ///< The host enqueued it.
    std::chrono::nanoseconds submitted{}; ///< The driver sent it to the device.
    std::chrono::nanoseconds started{};   ///< It began to run.
    std::chrono::nanoseconds ended{};     ///< It ended.
};

namespace detail {

constexpr EventStatus to_status(cl_int raw) {
    return raw < CL_COMPLETE ? EventStatus::failed : static_cast<EventStatus>(CL_QUEUED - raw);
}

CLEAT_COLD inline std::string describe(const EventState& state) {
    constexpr const char* names[] = {"queued", "submitted", "running", "complete", "failed"};
    const EventStatus status = to_status(query<CL_EVENT_COMMAND_EXECUTION_STATUS>(state.handle.get()));
    return text({"Event (", names[static_cast<int>(status)], ")"});
}

/// Makes sure that the event's command will run, unless it is on the queue `except`.
inline void flush_producer(const EventState& state, cl_command_queue except = nullptr) {
    const auto timeline = state.producer.lock();
    cl_command_queue queue = timeline ? timeline->queue : nullptr;
    // The queue of a finished command may be gone.
    if (state.foreign && query<CL_EVENT_COMMAND_EXECUTION_STATUS>(state.handle.get()) == CL_QUEUED)
        queue = query<CL_EVENT_COMMAND_QUEUE>(state.handle.get());
    if (queue && queue != except)
        check(timeline ? timeline->flush() : api::clFlush(queue), "flush the queue of an event");
}

/// Counts a user event as open until it is set or dropped.
class OpenGate {
public:
    /// `owned` is failed if it is still open at the end, so that nothing waits for it for ever.
    explicit OpenGate(cl_event owned) noexcept : owned_{owned} { ++open_gates; }
    OpenGate(const OpenGate&) = delete;
    OpenGate& operator=(const OpenGate&) = delete;
    ~OpenGate() {
        try {
            if (is_open() && owned_)
                check(api::clSetUserEventStatus(owned_, CL_INVALID_EVENT), "fail a UserEvent that was dropped");
            close();
        } catch (const std::exception& error) { // it still counts as open, so no destructor waits behind it
            log(LogLevel::warn, {error.what()});
        }
    }

    [[nodiscard]] bool is_open() const noexcept { return open_; }

    /// Whether it was open.
    bool close() noexcept {
        const bool was_open = open_.exchange(false);
        open_gates -= was_open ? 1 : 0;
        return was_open;
    }

private:
    cl_event owned_;
    std::atomic<bool> open_{true};
};

} // namespace detail

/// The progress of one command. Dropping it early is safe.
class Event : public detail::Object<Event, cl_event, detail::EventState> {
public:
    Event() = default;

    /// Blocks until the command ends. Throws if it failed.
    void wait() const {
        cl_event raw = native();
        const cl_int code = detail::api::clWaitForEvents(1, &raw);
        // Not every driver's wait reports a failed command, and none says why.
        // Intel's reports it in the wait alone, when an event that the command waited for has failed.
        const cl_int known = state().failure;
        const cl_int ended = known != CL_SUCCESS ? known : info<CL_EVENT_COMMAND_EXECUTION_STATUS>();
        if (ended < CL_COMPLETE || code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
            detail::fail(state().failure = ended < CL_COMPLETE ? ended : code,
                         {"a command failed on the device, or an event that it waited for did"});
        detail::check(code, "wait for an event");
        if (const auto timeline = state().producer.lock())
            timeline->sweep();
    }

    /// Does not block, and flushes the queue so that polling ends. Call `wait()` before using the results.
    [[nodiscard]] EventStatus status() const {
        const EventStatus now = detail::to_status(info<CL_EVENT_COMMAND_EXECUTION_STATUS>());
        if (now == EventStatus::queued)
            detail::flush_producer(state());
        return now;
    }

    /// Blocks until the command ends. Throws unless its queue has `profiling` on.
    [[nodiscard]] EventTimes times() const {
        wait();
        cl_event first = state().first ? state().first->handle.get() : native();
        return {time(first, CL_PROFILING_COMMAND_QUEUED), time(first, CL_PROFILING_COMMAND_SUBMIT),
                time(first, CL_PROFILING_COMMAND_START), time(native(), CL_PROFILING_COMMAND_END)};
    }

    /// How long the command ran. Blocks and throws as `times()` does.
    [[nodiscard]] std::chrono::nanoseconds duration() const {
        const EventTimes stages = times();
        return stages.ended - stages.started;
    }

    /// Calls `callback(code)` once the command ends, with `CL_SUCCESS` or its error, on any thread.
    /// The callback must not block. What it throws goes to the log.
    template <std::invocable<cl_int> Callback>
    void on_complete(Callback callback) const {
        detail::flush_producer(state());
        detail::check(detail::call_when_done(native(), std::move(callback)), "set an event's callback");
    }

private:
    friend detail::Internals;
    static Event from_handle(detail::Handle<cl_event> handle) {
        Event event;
        event.state_ = std::make_shared<detail::EventState>();
        event.state_->handle = std::move(handle);
        event.state_->context = event.info<CL_EVENT_CONTEXT>();
        event.state_->foreign = true;
        if (event.info<CL_EVENT_COMMAND_TYPE>() == CL_COMMAND_USER &&
            event.info<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE)
            event.state_->gate = std::make_shared<detail::OpenGate>(nullptr);
        return event;
    }

    static std::chrono::nanoseconds time(cl_event event, cl_profiling_info stage) {
        cl_ulong value = 0;
        const cl_int code = detail::read_info(event, stage, value);
        detail::check(code, code == CL_PROFILING_INFO_NOT_AVAILABLE
                                ? "read an event's times: make its Queue with {.profiling = true}"
                                : "read an event's times");
        return std::chrono::nanoseconds{static_cast<std::chrono::nanoseconds::rep>(value)};
    }
};

/// An event, or a range of events.
template <class T>
concept Events = std::derived_from<T, Event> || requires(const T& range) {
    { *std::begin(range) } -> std::convertible_to<const Event&>;
};

namespace detail {

template <Events... Lists>
std::vector<Event> gather(const Lists&... lists) {
    std::vector<Event> all;
    [[maybe_unused]] const auto add = [&all]<class T>(const T& list) {
        if constexpr (std::derived_from<T, Event>)
            all.push_back(list);
        else
            for (const Event& event : list)
                all.push_back(event);
    };
    (add(lists), ...);
    return all;
}

/// Waits for every event even if one failed, so that the caller may free what they use.
inline void wait_for_all(const std::vector<Event>& events) {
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

/// Blocks until all have ended, in whatever contexts they are. Then throws the first failure.
template <Events... Lists>
void wait_all(const Lists&... events) {
    detail::wait_for_all(detail::gather(events...));
}

} // namespace cleat::inline CLEAT_ABI
