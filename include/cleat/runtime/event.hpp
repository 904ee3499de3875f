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

/// The times at which a command reached each stage, on the device's clock.
struct EventTimes {
    std::chrono::nanoseconds queued{};    ///< When the host enqueued the command.
    std::chrono::nanoseconds submitted{}; ///< When the driver sent the command to the device.
    std::chrono::nanoseconds started{};   ///< When the command began to run.
    std::chrono::nanoseconds ended{};     ///< When the command ended.
};

namespace detail {

std::string describe(const EventState& state);

} // namespace detail

/// The progress of one command. It is safe to destroy an event before its command ends.
///
/// \snippet runtime.cpp Event
class Event : public DriverObject<Event, cl_event, detail::EventState> {
public:
    /// Makes an empty `Event`, which converts to false.
    Event() = default;

    /// Returns the raw handle without adding a reference. cleat cannot see which commands C code makes wait for the
    /// handle. So if this event is a `UserEvent` or depends on one, cleat then assumes that any command in the context
    /// may depend on that `UserEvent`.
    [[nodiscard]] cl_event native() const;

    /// Blocks until the command ends. Throws if the command failed.
    void wait() const;

    /// Blocks until the command ends or `timeout` has passed, and returns whether the command has ended. Throws as
    /// `wait()` does. After `true`, the command's results are ready to use. After `false`, the command goes on. Any
    /// `std::chrono` duration converts to the parameter, and with zero or less the call only checks.
    [[nodiscard]] bool wait_for(std::chrono::duration<double> timeout) const;

    /// Returns how far the command has come, without blocking. The call flushes the command's queue, so a loop that
    /// polls the status will end. Call `wait()` before using the command's results.
    [[nodiscard]] EventStatus status() const;

    /// Blocks until the command ends, and returns its times. Throws an `Error` unless the command's queue has
    /// `profiling` on, and its driver times commands.
    [[nodiscard]] EventTimes times() const;

    /// Returns how long the command ran. Blocks and throws as `times()` does.
    [[nodiscard]] std::chrono::nanoseconds duration() const;

    /// Arranges for `callback(code)` to be called when the command ends, with `CL_SUCCESS` or the command's error code.
    /// The callback may run on any thread, and must not block. An exception from the callback is logged.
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

/// An event, a `std::optional` event, or a range of either. An optional that holds no event is ignored.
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

/// Waits for every event even if one has failed, so that the caller may free the memory that the commands use.
void wait_for_all(const std::vector<Event>& events);

} // namespace detail

/// Blocks until all the events have ended, and then throws the first failure, if there is one. The events may belong to
/// different contexts.
template <Events... Lists>
void wait_all(const Lists&... events) {
    detail::wait_for_all(detail::gather(events...));
}

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/event.ipp>
#endif
