/// \file
/// The failures of a queue's commands that happened after their calls returned.
///
/// The command's event throws such a failure. If the user does not ask the event, the queue's next blocking call
/// throws.
#pragma once

#include <cleat/runtime/detail/event_state.hpp>

#include <functional>
#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

/// A piece of a command, with what it takes to report its cancellation.
struct CancellablePiece {
    EventPtr event;
    std::string subject{}; ///< Empty if a cancellation needs no report.
    EventPtr command{};    ///< The first piece of the asynchronous command that this piece belongs to, if any.
    ThreadId thread = current_thread();
    bool is_reported_elsewhere = false; ///< Another thread has been told of the cancellation.
};

/// The judgement of a command that the driver completes even if it goes wrong, such as a checked launch.
struct Verdict {
    EventPtr event;
    std::function<void()> judge; ///< Called once the event has ended, perhaps several times. Throws for a failure.
    EventPtr group{};            ///< Verdicts that share a group throw only once between them.
    bool has_failed = false;     ///< The judge is known to throw.
    bool is_reserved = false;    ///< The call that enqueued the command is waiting to throw the failure itself.
    ThreadId thread = current_thread(); ///< The thread of that call.
    std::size_t serial = 0;             ///< How many verdicts the queue had been given before this one.
};

class PendingErrors {
public:
    /// Whether a cancelled command may be waiting to be reported. Takes no lock.
    [[nodiscard]] bool has_cancelled() const noexcept { return has_cancelled_.load(std::memory_order_relaxed); }
    /// Whether a verdict is outstanding. Takes no lock.
    [[nodiscard]] bool has_verdicts() const noexcept {
        return has_unmarked() || has_verdicts_.load(std::memory_order_relaxed);
    }
    /// Whether a verdict has no event yet. Takes no lock.
    [[nodiscard]] bool has_unmarked() const noexcept { return has_unmarked_; }

    /// A cancellation is reported to the first thread that uses the queue, which may have been handed the results, and
    /// to the thread that enqueued the piece.
    void add(const CancellablePiece& piece);
    void add(Verdict verdict);

    /// Adds an *unmarked* verdict, whose command has no event, and returns how many such verdicts there are. Only
    /// `drop_passed` judges them, until `mark` gives them events.
    std::size_t add_unmarked(std::function<void()> judge);
    /// Drops the unmarked verdicts that pass, among the first `count` verdicts. Their commands must have ended. Returns
    /// whether all of them pass.
    [[nodiscard]] bool drop_passed(std::size_t count);
    /// Gives each unmarked verdict an event that ends with the marker. Like `add`, it first drops judged verdicts.
    void mark(const EventState& marker);

    /// Keeps the code from a wait that the user did not ask for, as the driver may not report the failure again.
    /// `report_verdicts` throws it.
    void keep_driver_failure(cl_int code) noexcept;

    /// How many verdicts have ever been added. Takes no lock.
    [[nodiscard]] std::size_t verdict_count() const noexcept { return verdict_count_; }

    /// Takes on the verdicts that another queue has for this event and for the commands that the event follows there.
    /// With no event, it takes on the verdicts of the commands that have ended.
    void inherit(PendingErrors& other, const EventPtr& event = nullptr, bool in_order = false);

    /// A failed event that stands for the cancellations that this thread has not been told of; null if there are none.
    /// Seeing that event fail counts as being told.
    [[nodiscard]] EventPtr failed_event();

    /// The events whose verdicts are outstanding, among the first `count` that were added.
    [[nodiscard]] EventList awaiting_verdict(std::size_t count = SIZE_MAX);

    /// Throws once for the cancellations that this thread has not been told of.
    void report_cancelled();

    /// Throws once for the first verdict that finds a failure. Does not wait for a command that has not ended.
    void report_verdicts();

    /// Lets any thread report the verdicts that this thread has reserved.
    void release_verdicts() noexcept;

private:
    /// A queue that never blocks must not pile up verdicts. So this drops the verdicts that have passed, and the
    /// failures after the first 16 that are still to be reported.
    void drop_judged();
    const CancellablePiece* first_unreported();
    void acknowledge(ThreadId thread, std::size_t last_serial);

    std::mutex mutex_;
    std::list<CancellablePiece> cancelled_;
    std::list<CancellablePiece> failed_events_; ///< What `failed_event` has given to each thread.
    std::list<Verdict> verdicts_, unmarked_;
    cl_int driver_failure_ = CL_SUCCESS;
    std::atomic<std::size_t> verdict_count_{0};
    std::atomic<bool> has_cancelled_{false}, has_verdicts_{false}, has_unmarked_{false};
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/pending_errors.ipp>
#endif
