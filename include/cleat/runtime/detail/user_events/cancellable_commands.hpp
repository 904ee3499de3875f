/// \file
/// The commands of one queue that a failing user event may cancel.
///
/// A driver may cancel all that stands behind such a command in its queue, and show that only in each command's event.
/// So every piece here has an event, and a cancellation that the user has not seen becomes a pending error.
#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/runtime/detail/retained.hpp>
#include <cleat/runtime/detail/user_events/tracker.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Keeps a cancelled event for a second or more, if one is given, and releases those that were kept for longer. A
/// driver that `cancels_early` touches the event just after each command that it waited for has ended, and nothing
/// shows when that is over.
CLEAT_SETUP inline void keep_for_a_second(EventPtr event = nullptr) {
    using Clock = std::chrono::steady_clock;
    struct Kept {
        std::mutex mutex;
        EventList older, newer;
        Clock::time_point last_rotation;
    };
    static auto* const kept = new Kept;
    const std::lock_guard lock{kept->mutex};
    if (const Clock::time_point now = Clock::now(); now - kept->last_rotation > std::chrono::seconds{1}) {
        kept->older = std::exchange(kept->newer, {});
        kept->last_rotation = now;
    }
    if (event)
        kept->newer.push_back(std::move(event));
}

/// Every member needs the lock of the tracker, which keeps this object for as long as it has commands.
class CancellableCommands {
public:
    CancellableCommands(UserEventTracker& tracker, TrackedQueue& queue)
        : tracker_{tracker}, queue_{&queue}, in_order_{queue.in_order}, quirks_{queue.quirks} {}

    /// The body of `UserEventTracker::enqueue`.
    CLEAT_SETUP static cl_int enqueue(UserEventTracker& tracker, TrackedQueue& queue, CommandPiece& piece) {
        CancellableCommands* const commands = queue.commands_.get();
        if (commands && commands->may_cancel_more())
            commands->drop_finished();
        const EventPtr sequence = join_sequences(queue, piece);
        if (tracker.any_failed_ && !may_enqueue_after_failure(queue, piece, sequence != nullptr))
            return CL_SUCCESS;

        bool is_cancellable = tracker.may_hold_back(queue) || (commands && commands->may_cancel_more());
        for (const EventPtr& wait : piece.waits) {
            is_cancellable = is_cancellable || any_pending(wait->ahead) || will_be_cancelled(*wait);
            if (!queue.is_owned) // another wrapper of this queue would not know of the user event
                tracker.expose(*wait);
        }
        if (!is_cancellable && commands)
            commands->has_untracked_ = true;
        if (is_cancellable && !commands)
            queue.commands_ = tracker.queues_.emplace_back(share<CancellableCommands>(tracker, queue));
        if (!is_cancellable)
            return piece.enqueue(queue.handle);
        if (queue.commands_->has_untracked_ && queue.quirks.cancels_early)
            queue.commands_->last_barrier_ = queue.commands_->enqueue_own(CommandKind::marker); // for all earlier work
        return queue.commands_->enqueue_tracked(piece, sequence);
    }

    /// Drops the commands that have ended, and makes pending errors of those that were cancelled.
    CLEAT_SETUP void drop_finished(bool is_full_scan = false) {
        is_full_scan = is_full_scan || (!in_order_ && schedule_.is_full_scan_due());
        bool passed_pending = false;
        for (auto entry = entries_.begin(); entry != entries_.end() && (is_full_scan || !passed_pending);) {
            const cl_int status = note_status(*entry);
            if (status == CL_COMPLETE && !passed_pending && entry->event->serial > last_at_risk_)
                last_at_risk_ = 0;
            const bool is_early = status < CL_COMPLETE && quirks_.cancels_early;
            if (status > CL_COMPLETE || (is_early && (passed_pending || !all_ended(entry->waits)))) {
                passed_pending = true;
                ++entry;
                continue;
            }
            if (is_early)
                keep_for_a_second(entry->event);
            entry = entries_.erase(entry);
        }
        if (is_full_scan)
            schedule_.note_full_scan(entries_.size());
        if (entries_.empty()) {
            has_untracked_ = true;
            clear_ahead();
            last_barrier_.reset();
        }
        update_queue();
    }

    /// To call once a user event has failed.
    CLEAT_SETUP void recover() {
        const bool lost_barrier = last_barrier_ && has_failed(*last_barrier_);
        drop_finished(true);
        clear_ahead();
        EventPtr last_pending;
        for (const Entry& entry : entries_) {
            if (!has_ended(*entry.event)) {
                last_pending = entry.event;
                note_ahead(entry);
            }
        }
        // The cancelled command was all that kept later commands behind those that are still pending.
        if (quirks_.cancels_early && lost_barrier && last_pending && queue_)
            enqueue_own(CommandKind::barrier, in_order_ ? last_pending : nullptr);
    }

    /// Whether failing a user event is unsafe while other commands of the queue run.
    [[nodiscard]] bool cancels_early() const noexcept { return quirks_.cancels_early; }

    /// Adds what is running ahead of the commands behind a user event.
    CLEAT_SETUP void list_running(const std::shared_ptr<UserEventState>& user_event, EventList& running) const {
        if (!quirks_.cancels_early || (queue_ && !contains(queue_->ahead_, user_event)))
            return;
        const auto consider = [&](const EventPtr& event) {
            if (!event->is_foreign && !tracker_.may_hold_back(*event) && !has_ended(*event))
                running.push_back(event);
        };
        for (const Entry& entry : entries_) {
            consider(entry.event);
            std::for_each(entry.waits.begin(), entry.waits.end(), consider);
        }
    }

    /// Where the driver `cancels_late`, enqueues a marker whose success shows that new commands are safe again. Returns
    /// null if they are safe already, or if the marker might never end.
    [[nodiscard]] CLEAT_SETUP EventPtr probe() {
        if (!quirks_.cancels_late || !queue_ || tracker_.may_hold_back(*queue_) || tracker_.hides_ends(*queue_))
            return nullptr;
        drop_finished();
        return may_cancel_more() ? enqueue_own(CommandKind::marker) : nullptr;
    }

    /// To call when the queue is destroyed.
    void detach() noexcept {
        queue_ = nullptr;
        remove_unused(tracker_);
    }

    static void remove_unused(UserEventTracker& tracker) noexcept {
        tracker.queues_.remove_if([](const auto& commands) { return !commands->queue_ && commands->entries_.empty(); });
    }

private:
    struct Entry : CancellablePiece {
        bool is_barrier = false; ///< Later commands wait for it.
        EventList waits{};       ///< Empty unless the driver `cancels_early`.
    };

    /// Some drivers cancel a command only when they come to it.
    static bool will_be_cancelled(EventState& event) { return any_failed(event.ahead) && !has_ended(event); }

    static bool all_ended(const EventList& events) {
        return std::all_of(events.begin(), events.end(), [](const EventPtr& event) { return has_ended(*event); });
    }

    /// Returns false if the piece must be left out because of an earlier failure, and throws for a plain piece. A
    /// driver is never given an event that has failed, as it would hang or run the command regardless.
    CLEAT_SETUP static bool may_enqueue_after_failure(TrackedQueue& queue, CommandPiece& piece, bool in_sequence) {
        const auto is_failed = [](const EventPtr& wait) { return has_failed(*wait); };
        if (piece.form == CommandForm::internal) {
            piece.waits.remove_if(is_failed);
            return true;
        }
        const auto failed = std::find_if(piece.waits.begin(), piece.waits.end(), is_failed);
        // Another command's cancellation must not cut short a command that has begun.
        piece.obstacle = failed != piece.waits.end() ? *failed
                         : piece.label.continues     ? nullptr
                                                     : queue.errors.failed_event();
        if (!piece.obstacle || piece.form == CommandForm::async)
            return !piece.obstacle;
        if (piece.label.wait != Wait::none || !in_sequence) {
            queue.errors.report_cancelled();
            throw_failure(*piece.obstacle);
        }
        for (CancellablePiece& sequence : queue.sequences_)
            if (sequence.thread == current_thread())
                sequence.event = piece.obstacle; // so the sequence fails as a whole
        return false;
    }

    /// Not every driver cancels what merely follows a barrier, so a piece of a `sequence` depends on its barrier too.
    /// Returns the first piece of this thread's outermost sequence, or null.
    CLEAT_SETUP static EventPtr join_sequences(const TrackedQueue& queue, CommandPiece& piece) {
        EventPtr outermost;
        for (const CancellablePiece& sequence : queue.sequences_) {
            if (sequence.thread != current_thread())
                continue;
            outermost = outermost ? outermost : sequence.command;
            const bool is_link = piece.label.kind == CommandKind::link;
            if ((piece.label.does_work() ||
                 (is_link && (!queue.quirks.cancels_one_step || has_failed(*sequence.event)))) &&
                !contains(piece.waits, sequence.event))
                piece.waits.push_back(sequence.event);
        }
        return outermost;
    }

    /// All that may throw comes before the driver's call.
    CLEAT_SETUP cl_int enqueue_tracked(CommandPiece& piece, const EventPtr& sequence) {
        if (!piece.event)
            piece.event = share<EventState>();
        std::list<Entry> added{describe(piece, sequence)};
        note_ahead(added.front());
        const cl_int code = piece.enqueue(queue_->handle, work_around_quirks(piece));
        if (code != CL_SUCCESS)
            return code;
        if (added.front().is_barrier || in_order_)
            last_barrier_ = piece.event;
        entries_.splice(entries_.end(), added);
        has_untracked_ = false;
        update_queue();
        return CL_SUCCESS;
    }

    /// Enqueues a marker or a barrier of the tracker's own.
    CLEAT_SETUP EventPtr enqueue_own(CommandKind kind, const EventPtr& after = nullptr) {
        const auto call = [kind](const Ticket& t) { return enqueue_marker_or_barrier(kind, t); };
        CommandPiece piece{{kind}, call, CommandForm::internal};
        if (after)
            piece.waits.push_back(after);
        check(enqueue_tracked(piece, nullptr), "enqueue a marker");
        return piece.event;
    }

    /// Fills in which user events are ahead of the piece.
    CLEAT_SETUP Entry describe(const CommandPiece& piece, const EventPtr& sequence) {
        EventState& event = *piece.event;
        event.is_cancellable = true;
        event.serial = ++count_;
        Entry entry{{piece.event}, piece.label.kind == CommandKind::barrier};
        if (piece.label.does_work() && piece.form != CommandForm::internal)
            entry.subject = piece.label.subject();
        if (sequence || piece.form == CommandForm::async)
            entry.command = sequence ? sequence : event.first ? event.first : piece.event;
        for (const EventPtr& wait : piece.waits) {
            merge(event.depends_on, wait->ahead);
            event.depends_on_foreign = event.depends_on_foreign || (wait->is_foreign && !has_ended(*wait));
            if (quirks_.cancels_early)
                entry.waits.push_back(wait->owner ? alias_of(*wait) : wait);
        }
        // On PoCL 3.1 every marker waits for all earlier commands, whatever its wait list.
        const bool follows_all = piece.label.kind == CommandKind::marker || (entry.is_barrier && piece.waits.empty());
        merge(event.ahead, event.depends_on);
        merge(event.ahead, follows_all ? queue_->ahead_ : ahead_of_later_);
        for (const EventPtr& wait : piece.waits) {
            if (will_be_cancelled(*wait)) {
                event.ahead.push_back(*std::find_if(wait->ahead.begin(), wait->ahead.end(),
                                                    [](const auto& user_event) { return user_event->has_failed(); }));
                event.depends_on.push_back(event.ahead.back());
            }
        }
        return entry;
    }

    /// Returns the events that must join the piece's wait list.
    CLEAT_SETUP std::vector<cl_event> work_around_quirks(CommandPiece& piece) {
        std::vector<cl_event> extra;
        if (quirks_.barriers_forget && !in_order_ && piece.label.kind == CommandKind::barrier && !piece.waits.empty() &&
            last_barrier_ && !has_ended(*last_barrier_))
            extra.push_back(last_barrier_->handle.get());
        if (!quirks_.cancels_one_step)
            return extra;
        for (const auto& user_event : piece.event->depends_on) {
            const auto is_it = [&](const EventPtr& wait) { return wait->handle.get() == user_event->handle.get(); };
            if (piece.label.does_work() && user_event->is_pending() &&
                std::none_of(piece.waits.begin(), piece.waits.end(), is_it))
                extra.push_back(user_event->handle.get());
        }
        // Such a driver crashes on a marker that waits for two cancelled commands.
        for (; piece.label.kind == CommandKind::link && in_order_ && piece.waits.size() > 1; piece.waits.pop_front())
            enqueue_own(CommandKind::marker, piece.waits.front());
        return extra;
    }

    /// Adds the pending user events of `more` to the list, and drops those that are set.
    CLEAT_SETUP void merge(UserEventList& list, const UserEventList& more) {
        constexpr std::size_t most = 64; // or a long chain of user events would take quadratic memory
        list.remove_if([](const auto& user_event) { return !user_event->is_pending(); });
        for (const auto& user_event : more) {
            if (!user_event->is_pending() || contains(list, user_event))
                continue;
            if (list.size() < most)
                list.push_back(user_event);
            else
                tracker_.expose(*user_event);
        }
    }

    CLEAT_SETUP void note_ahead(const Entry& entry) {
        if (any_failed(entry.event->ahead))
            last_at_risk_ = (std::max)(last_at_risk_, entry.event->serial);
        if (queue_)
            merge(queue_->ahead_, entry.event->ahead);
        if (entry.is_barrier || in_order_)
            merge(ahead_of_later_, entry.event->ahead);
    }

    void clear_ahead() noexcept {
        if (queue_)
            queue_->ahead_.clear();
        ahead_of_later_.clear();
    }

    /// Returns the piece's status, and makes a pending error of its cancellation.
    CLEAT_SETUP cl_int note_status(Entry& entry) {
        EventState& event = *entry.event;
        cl_int status = status_of(event);
        if (status == CL_COMPLETE && any_failed(event.ahead) && process().may_block())
            status = outcome_of(event);
        if (status < CL_COMPLETE && tracker_.any_failed_) {
            last_at_risk_ = count_;
            if (queue_)
                queue_->errors.add(entry);
            entry.subject.clear();
        }
        return status;
    }

    /// After a failure, a driver may cancel new commands for a while, or for good. So they are tracked until one of
    /// them has succeeded.
    [[nodiscard]] bool may_cancel_more() const noexcept { return last_at_risk_ != 0; }

    void update_queue() noexcept {
        if (queue_)
            queue_->is_tracked_ = !entries_.empty() || !queue_->sequences_.empty() || may_cancel_more();
    }

    UserEventTracker& tracker_;
    TrackedQueue* queue_; ///< Null once the queue is destroyed.
    const bool in_order_;
    const Quirks quirks_;
    std::list<Entry> entries_;
    UserEventList ahead_of_later_; ///< The user events that are ahead of every later command.
    EventPtr last_barrier_;
    bool has_untracked_ = true; ///< The queue may have pending commands that are not among the entries.
    std::size_t count_ = 0;
    std::size_t last_at_risk_ = 0; ///< The serial of the last piece that a failure may have cancelled, or 0.
    ScanSchedule schedule_;
};

} // namespace cleat::inline CLEAT_ABI::detail
