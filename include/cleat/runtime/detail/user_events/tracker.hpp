/// \file
/// Says whether it is safe to block behind a context's user events, and which commands a failed one has cancelled.
///
/// A user event is ahead of a command that depends on it, or on a command that it is ahead of, and of all that follows
/// such a command in its queue. Code that waits without being asked to, as a destructor does, asks the tracker first.
#pragma once

#include <cleat/runtime/detail/lock_order.hpp>
#include <cleat/runtime/detail/pending_errors.hpp>
#include <cleat/runtime/detail/piece.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class CancellableCommands;

/// A queue, as the tracker knows it.
class TrackedQueue {
public:
    PendingErrors& errors;
    const Quirks& quirks;
    cl_command_queue handle = nullptr;
    bool in_order = true;
    bool is_owned = false; ///< cleat made the queue, so it sees all of the queue's commands.

    TrackedQueue(PendingErrors& own_errors, const Quirks& own_quirks) : errors{own_errors}, quirks{own_quirks} {}

private:
    friend class UserEventTracker;
    friend CancellableCommands;

    std::shared_ptr<CancellableCommands> commands_; ///< Null until a user event is ahead of a command.
    UserEventList ahead_;                           ///< The user events that are ahead of any of those commands.
    /// The asynchronous `sequence`s being enqueued. `event` is what their pieces depend on, and `command` is the first.
    std::list<CancellablePiece> sequences_;
    std::atomic<bool> is_tracked_{false};
};

/// A context's commands that wait for another API, which may never let them end. `external::Semaphore` installs this.
class ExternalWaits {
public:
    [[nodiscard]] virtual bool may_hold_back(const TrackedQueue& queue) noexcept = 0;
    [[nodiscard]] virtual bool may_hold_back(const EventState& event) noexcept = 0;
    [[nodiscard]] virtual bool hides_ends(const TrackedQueue& queue) noexcept = 0;
    [[nodiscard]] virtual BeforeAwait before_await() const noexcept = 0;
    virtual void note_dependency(const TrackedQueue& queue, const EventState& event) = 0;

protected:
    ~ExternalWaits() = default;
};

/// One for each `cl_context`, shared by all that wrap the context.
class UserEventTracker {
public:
    [[nodiscard]] static std::shared_ptr<UserEventTracker> of(cl_context context);

    /// Whether any user event of the context is not yet set. Takes no lock.
    [[nodiscard]] bool has_pending() const noexcept { return pending_.load(std::memory_order_relaxed) != 0; }

    /// Whether any user event of the context has ever failed. Takes no lock.
    [[nodiscard]] bool has_failed() const noexcept { return any_failed_; }

    /// Whether the context has imported a semaphore. Takes no lock.
    [[nodiscard]] bool has_semaphores() const noexcept { return external_ != nullptr; }

    /// Whether the queue's commands run, but their events do not show it, because another queue waits for a semaphore.
    [[nodiscard]] bool hides_ends(const TrackedQueue& queue) const noexcept;

    /// Returns the function that finishes an event's queue if the queue `hides_ends`, or null without semaphores.
    [[nodiscard]] BeforeAwait before_await() const noexcept {
        return has_semaphores() ? external_.load()->before_await() : nullptr;
    }

    /// Whether the queue's next command must go through `enqueue`. Takes no lock.
    [[nodiscard]] bool must_track(const TrackedQueue& queue) const noexcept {
        return has_pending() || queue.is_tracked_.load(std::memory_order_relaxed);
    }

    /// Whether a user event that is not yet set, or a wait for a semaphore, may be ahead of any command of the queue.
    [[nodiscard]] bool may_hold_back(const TrackedQueue& queue);
    /// Whether a user event that is not yet set, or a wait for a semaphore, may be ahead of this command.
    [[nodiscard]] bool may_hold_back(const EventState& event) const noexcept;

    /// Whether a user event that is not yet set is known to be ahead of any command of the queue.
    [[nodiscard]] bool has_pending_ahead(const TrackedQueue& queue);

    /// Notes that a command of the queue will depend on the event.
    void note_dependency(const TrackedQueue& queue, const EventState& event) const;

    /// Gives the piece to the driver, and follows it if a user event may cancel it. Needs the queue's lock.
    /// Behind a failure the piece is left out, or this throws, as its `CommandForm` says.
    [[nodiscard]] cl_int enqueue(TrackedQueue& queue, CommandPiece& piece);

    /// Moves the queue's cancelled commands to its pending errors.
    void collect_cancelled(TrackedQueue& queue);

    /// Until `end_sequence`, this thread's pieces depend on `first`, and are left out if `first` has failed.
    void begin_sequence(TrackedQueue& queue, const EventPtr& first);
    void end_sequence(TrackedQueue& queue) noexcept;
    /// Whether this thread is between those two calls.
    [[nodiscard]] bool is_in_sequence(const TrackedQueue& queue);

    /// Makes the user events ahead of this event count as ahead of everything, as C code may now wait for it.
    void expose(const EventState& event);

    /// To call when a queue is destroyed.
    void forget(TrackedQueue& queue) noexcept;

private:
    friend CancellableCommands;
    friend UserEventOwner;
    friend class SemaphoreWaits;

    /// The first user event installs these, so a file that makes none does not compile them.
    struct Functions {
        cl_int (*enqueue)(UserEventTracker&, TrackedQueue&, CommandPiece&);
        void (*collect_cancelled)(CancellableCommands&);
        void (*forget)(CancellableCommands&) noexcept;
    };

    void expose(UserEventState& event) noexcept;

    std::atomic<int> pending_{0};
    std::atomic<int> exposed_{0}; ///< How many of the pending user events are exposed.
    std::atomic<bool> any_failed_{false};
    std::atomic<ExternalWaits*> external_{nullptr};

    /// Held while a user event fails, and while a piece is enqueued that one could cancel. It guards what follows.
    Mutex mutex_{LockLevel::user_events};
    const Functions* functions_ = nullptr;
    std::shared_ptr<void> external_owner_;
    std::list<std::shared_ptr<CancellableCommands>> queues_;
    int completing_ = 0; ///< How many user events the driver is completing just now.
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/tracker.ipp>
#endif
