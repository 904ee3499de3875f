/// \file
/// What is known of an event.
#pragma once

#include <cleat/core/object.hpp>
#include <cleat/runtime/detail/drivers/quirks.hpp>
#include <cleat/runtime/detail/waits/queue_progress.hpp>

#include <atomic>
#include <chrono>
#include <functional>
#include <list>

namespace cleat::inline CLEAT_ABI::detail {

struct EventState;
struct QueueState;
class UserEventOwner;

using EventPtr = std::shared_ptr<EventState>;
using EventList = std::list<EventPtr>;

/// A user event, as the commands behind it know it.
struct UserEventState {
    std::atomic<cl_int> status{CL_SUBMITTED};
    bool is_exposed = false; ///< cleat cannot follow what waits for the event, so it counts as ahead of everything.
    Handle<cl_event> handle; ///< Null unless the driver `cancels_one_step`.

    [[nodiscard]] bool is_pending() const noexcept { return status > CL_COMPLETE; }
    [[nodiscard]] bool has_failed() const noexcept { return status < CL_COMPLETE; }
};

using UserEventList = std::list<std::shared_ptr<UserEventState>>;

[[nodiscard]] bool any_pending(const UserEventList& list) noexcept;
[[nodiscard]] bool any_failed(const UserEventList& list) noexcept;

using BeforeAwait = void (*)(EventState&);

struct EventState {
    Handle<cl_event> handle;
    cl_context context = nullptr;
    Quirks quirks;
    std::weak_ptr<QueueState> producer;      ///< Weak, so that a context's slots may keep events.
    EventPtr first;                          ///< The first piece of a command that ran in several.
    bool is_foreign = false;                 ///< It wraps a raw handle, so only the driver knows what it waits for.
    BeforeAwait before_await = nullptr;      ///< Null unless its queue may be one that `hides_ends`.
    std::atomic<cl_int> failure{CL_SUCCESS}; ///< Kept once it is known, as not every driver's status shows it.
    std::atomic<bool> is_seen{false};        ///< The user has learned of the failure from the event.
    std::atomic<bool> is_reported{false};    ///< The queue has thrown for the failure.
    std::function<void()> judge;             ///< If set, it throws for a command that completed but went wrong.
    std::size_t verdicts_before = 0;         ///< How many verdicts its queue had been given before the command.
    std::atomic<const void*> verdict_holder{nullptr}; ///< Keeps a queue from inheriting the command's verdict twice.
    std::shared_ptr<std::atomic<std::size_t>> sync_points; ///< Those of its queue. Null without `CLEAT_CHECK`.
    std::shared_ptr<QueueProgress> progress; ///< That of its queue, or its own if cleat knows of no queue. May be null.
    QueuePosition position = 0;              ///< Where its piece ends in the queue, or 0 if that is not known.

    // The UserEventTracker sets the rest before the command is enqueued.
    bool is_cancellable = false;           ///< A user event may have been ahead of the command.
    bool depends_on_foreign = false;       ///< The wait list had a foreign event that had not ended.
    std::size_t serial = 0;                ///< Its place among the queue's cancellable commands.
    UserEventList ahead;                   ///< The user events that are known to have been ahead of the command.
    UserEventList depends_on;              ///< Those of `ahead` that came through the wait list.
    std::shared_ptr<UserEventOwner> owner; ///< Null unless the event is itself a user event.
};

/// Notes that the host or another queue may wait for the event.
inline void note_sync_point(const EventState& event) noexcept {
    if (event.sync_points)
        ++*event.sync_points;
}

/// Whether the command's queue has been finished while it `hides_ends`. The command has then ended.
inline bool is_finished(const EventState& event) noexcept {
    return event.progress && event.progress->has_finished(event.position);
}

/// Does not block. The status is less than `CL_COMPLETE` if the command or its first piece has failed.
cl_int status_of(EventState& event);

inline bool has_ended(EventState& event) { return status_of(event) <= CL_COMPLETE; }
inline bool has_failed(EventState& event) { return status_of(event) < CL_COMPLETE; }

/// Blocks until the command ends, and returns its failure or `CL_SUCCESS`. Throws only if the wait itself goes wrong.
cl_int await_event(EventState& event);

/// Like `await_event` for a command that has ended, so it does not block. Polling alone synchronises no memory.
cl_int outcome_of(EventState& event);

/// Blocks until a command that has ended has its times, which it lacks while its queue `hides_ends`.
void await_times(const EventState& event);

/// When the command reached a stage such as `CL_PROFILING_COMMAND_START`, by its device's clock.
std::chrono::nanoseconds time_of(const EventState& event, cl_profiling_info stage);

/// Notes that the user has learned of the event's failure.
void mark_seen(EventState& event) noexcept;

/// Throws the failure of an event that has failed, and marks it as seen.
[[noreturn]] CLEAT_COLD void throw_failure(EventState& event);

/// A foreign state for the same `cl_event`. It does not keep a `UserEvent` from failing with the user's last copy.
EventPtr alias_of(const EventState& event);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/event_state.ipp>
#endif
