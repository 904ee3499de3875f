/// \file
/// What is known of a queue.
#pragma once

#include <cleat/runtime/context.hpp>
#include <cleat/runtime/detail/device_limits.hpp>
#include <cleat/runtime/detail/pending_errors.hpp>
#include <cleat/runtime/detail/retained.hpp>
#include <cleat/runtime/detail/user_events/tracker.hpp>
#include <cleat/runtime/queue_options.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class LaunchOrder;

/// Which of a queue's pending errors a wait throws.
enum class Report { nothing, verdicts, all };

struct DeferredWait {
    EventPtr event;
    std::string failure{}; ///< What to throw if the command has failed. If it is empty, nothing is thrown.
};

/// What is put off until a queue's outermost `ExclusiveScope` has ended.
struct DeferredWork {
    bool is_due = false;
    std::list<DeferredWait> waits{};
    Report report = Report::nothing;
    int exceptions = 0;       ///< How many exceptions were unwinding when the work was put off.
    EventPtr verdict_group{}; ///< The event of the scope's first verdict.
};

CLEAT_SETUP inline DeferredWork deferred_wait(DeferredWait&& wait, Report report = Report::nothing) {
    DeferredWork work{.report = report};
    work.waits.push_back(std::move(wait));
    return work;
}

struct QueueState {
    Process& process = detail::process();
    const std::size_t serial = ++process.queues_made; ///< Unlike an address, it is never reused.
    std::weak_ptr<QueueState> self;
    Context context;
    Device device;
    cl_context raw_context = nullptr;
    cl_device_id raw_device = nullptr, raw_root = nullptr;
    DeviceLimits limits;
    QueueOptions options;
    Quirks quirks;
    CheckMode check = CheckMode::off;
    bool has_times = false;      ///< Its events have times, for the user or for the trace.
    bool is_placeholder = false; ///< It stands for the unknown queue in `Kernel::set_arguments`.
    Handle<cl_command_queue> handle;

    std::shared_ptr<UserEventTracker> user_events;
    PendingErrors errors;
    TrackedQueue tracked{errors, quirks};
    std::shared_ptr<LaunchOrder> launch_order; ///< Null without `CLEAT_CHECK`.
    /// Counts the times at which the host or another queue may have waited for this queue. While it stays the same,
    /// nothing is ordered after the latest command. Null without `CLEAT_CHECK`.
    std::shared_ptr<std::atomic<std::size_t>> sync_points;
    std::atomic<bool> is_exposed{false}; ///< The user has taken the handle, so C code may wait for the queue unseen.
    RetainedObjects retained;
    std::shared_ptr<QueueProgress> progress; ///< Null on most drivers. See `new_progress`.

    std::atomic<bool> in_blocking_call{false}; ///< See `ExclusiveScope::end_with_blocking_call`.
    std::atomic<bool> is_contended{false}; ///< A thread has come to the queue during another thread's blocking call.

    Mutex mutex{LockLevel::queue}; ///< Taken through `ExclusiveScope`. It guards what follows.
    int scope_depth = 0;
    DeferredWork deferred;
    std::chrono::steady_clock::time_point blocking_call_deadline; ///< When threads stop waiting for that call.
    std::list<Observer> observers;
    std::list<Retained> launched_kernels;  ///< Empty unless the driver `needs_kernels_kept`.
    Handle<cl_mem> link_target;            ///< What the links of an out-of-order queue fill.
    Handle<cl_command_queue> timing_queue; ///< A side queue with profiling, for the trials of `tuned`.
    std::shared_ptr<void> transfers;       ///< The side queues and the thread of its staged transfers.

    QueueState() { ++process.queue_count; }
    QueueState(const QueueState&) = delete;
    QueueState& operator=(const QueueState&) = delete;
    ~QueueState();

    /// Whether a plain command is the driver's call and nothing more. Needs the lock.
    [[nodiscard]] CLEAT_HOT bool is_ordinary() const noexcept {
        return !options.out_of_order && !options.synchronous && observers.empty() && !user_events->must_track(tracked);
    }

    /// Whether every command of the queue comes from cleat, so that none comes from C code.
    [[nodiscard]] bool sees_all_commands() const noexcept { return tracked.is_owned && !is_exposed; }

    void note_sync_point() const noexcept {
        if (sync_points)
            ++*sync_points;
    }

    /// Whether a user event that is not yet set, or a wait for a semaphore, may be ahead of one of its commands.
    [[nodiscard]] bool is_held_back() const { return user_events->may_hold_back(tracked); }

    /// Whether this thread may block, and `finish` is sure to end.
    [[nodiscard]] bool may_finish() const { return process.may_block() && !is_held_back(); }

    /// Whether its commands run, but their events do not show it. Only `finish_in_driver` can then wait for them.
    [[nodiscard]] bool hides_ends() const noexcept { return user_events->hides_ends(tracked); }

    /// Whether finishing the queue can take the place of waiting for one of its events. It cannot if a later command
    /// might wait for this thread.
    [[nodiscard]] bool may_finish_for_event() const { return sees_all_commands() && !is_held_back(); }

    /// Sends the commands to the device, and returns the driver's code.
    cl_int flush() const;

    /// Blocks until the commands have ended, and returns the driver's code.
    cl_int finish() const;

    /// Like `finish`, but leaves all the waiting to the driver.
    cl_int finish_in_driver() const;

    /// To call after a wait that covers the commands of the first `count` verdicts. If the driver's `statuses_lag`,
    /// this also waits for each of those commands, as a verdict is judged only once its event shows the end.
    void await_lagging_verdicts(std::size_t count);

    /// Enqueues a marker for the unmarked verdicts, if there are any. That must happen before any piece with an event,
    /// so that whoever waits for the piece can judge them. Needs the lock.
    void mark_verdicts();

    /// Releases what the commands that have ended kept alive, and notes those that were cancelled.
    void collect_finished();

    /// To call after a wait for any of its commands. Throws the pending errors that `report` asks for.
    void after_wait(Report report);

    /// The state of an event whose command is about to be enqueued.
    [[nodiscard]] EventPtr new_event() const;

    /// Throws unless a command of this queue can depend on the event. Makes sure that the event's own command will run.
    void prepare_dependency(const EventPtr& event);

    /// Gives the driver a piece that has an event, and returns the driver's code. Needs the lock.
    [[nodiscard]] cl_int enqueue(CommandPiece& piece);

    /// Tells the observers of a piece that the driver has taken. Their errors go to the log.
    void notify_observers(const CommandPiece& piece) noexcept;

    /// The driver's call for a piece that does no work, and waits for no more than any other command. Needs the lock.
    [[nodiscard]] cl_int call_link(const Ticket& ticket);

    /// Enqueues a marker or a barrier of the library's own for all earlier commands. Needs the lock.
    /// Returns its event, which may be null unless `wants_event` is set.
    EventPtr enqueue_fence(CommandKind kind, bool wants_event = false);
};

std::string describe(const QueueState& state);

/// Holds the handles that must outlive the commands of a queue which was destroyed without waiting. A callback must not
/// release them, so the making or the destruction of a later queue does.
RetainedObjects& orphaned_handles();

/// Makes sure that the event's command will run, unless the command is on the queue `except`.
void flush_producer(const EventState& event, cl_command_queue except = nullptr);

/// Like `await_event`, but first finishes the event's queue if that queue `hides_ends`. So the caller must not hold
/// back a later command of the queue by a signal.
cl_int await(EventState& event);

/// Whether this thread may block, and a wait for the event is sure to end.
bool may_wait(EventState& event);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/queue_state.ipp>
#endif
