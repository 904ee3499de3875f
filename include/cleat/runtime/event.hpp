/// \file
/// Events: the progress of one command.
#pragma once

#include <cleat/runtime/detail/callback.hpp>
#include <cleat/runtime/detail/queue_state.hpp>

#include <chrono>
#include <optional>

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

std::string describe(const EventState& state);

} // namespace detail

/// The progress of one command. Dropping it early is safe.
class Event : public DriverObject<Event, cl_event, detail::EventState> {
public:
    Event() = default;

    /// Returns the raw handle, with no reference added. cleat cannot see what C code makes wait for the handle, so each
    /// `UserEvent` that this event is or depends on then counts as ahead of all the work in its context.
    [[nodiscard]] cl_event native() const;

    /// Blocks until the command ends. Throws if the command failed.
    void wait() const;

    /// Returns how far the command has come, without blocking. It flushes the queue, so that polling ends. Call
    /// `wait()` before using the results.
    [[nodiscard]] EventStatus status() const;

    /// Blocks until the command ends, and returns its times. Throws unless its queue has `profiling` on.
    [[nodiscard]] EventTimes times() const;

    /// Returns how long the command ran. Blocks and throws as `times()` does.
    [[nodiscard]] std::chrono::nanoseconds duration() const;

    /// Calls `callback(code)` once the command ends, with `CL_SUCCESS` or its error, on any thread.
    /// The callback must not block. What it throws goes to the log.
    template <std::invocable<cl_int> Callback>
    void on_complete(Callback callback) const {
        detail::flush_producer(state());
        detail::check(detail::call_when_done(state(), std::move(callback)), "set an event's callback");
    }

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Event";
    static Event from_handle(detail::Handle<cl_event> handle);
};

namespace detail {

template <class T>
concept OptionalEvent =
    std::same_as<T, std::optional<typename T::value_type>> && std::derived_from<typename T::value_type, Event>;

} // namespace detail

/// An event, a `std::optional` of one that may hold nothing, or a range of either.
template <class T>
concept Events = std::derived_from<T, Event> || detail::OptionalEvent<T> || requires(const T& range) {
    requires std::convertible_to<decltype(*std::begin(range)), const Event&> ||
        detail::OptionalEvent<std::remove_cvref_t<decltype(*std::begin(range))>>;
};

namespace detail {

template <class T>
void add_events(std::vector<Event>& all, const T& given) {
    if constexpr (OptionalEvent<T>) {
        if (given)
            all.push_back(*given);
    } else if constexpr (Events<T> && !std::derived_from<T, Event>) {
        for (const auto& one : given)
            detail::add_events(all, one);
    } else {
        all.push_back(given);
    }
}

template <Events... Lists>
std::vector<Event> gather(const Lists&... lists) {
    std::vector<Event> all;
    (detail::add_events(all, lists), ...);
    return all;
}

/// Waits for every event even if one failed, so that the caller may free what they use.
void wait_for_all(const std::vector<Event>& events);

} // namespace detail

/// Blocks until all the events have ended, in whatever contexts they are. Then throws the first failure.
template <Events... Lists>
void wait_all(const Lists&... events) {
    detail::wait_for_all(detail::gather(events...));
}

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/event.ipp>
#endif
