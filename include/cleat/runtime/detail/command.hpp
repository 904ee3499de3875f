/// \file
/// A command: it builds the wait list, calls the driver and returns the event.
#pragma once

#include <cleat/runtime/detail/exclusive_scope.hpp>
#include <cleat/runtime/queue.hpp>

namespace cleat::inline CLEAT_ABI::detail {

template <class On>
inline constexpr bool is_async = std::same_as<On, Async>;

/// One command on its way to the driver, in one piece or in several that run one after another.
/// On an ordinary queue its plain form allocates nothing and makes no event.
class Command {
public:
    /// The plain form throws for an earlier command of the queue that was cancelled unseen.
    explicit Command(const Queue& queue, CommandForm form = CommandForm::plain)
        : queue_{queue}, state_{Internals::state(queue)}, form_{form}, needs_event_{form == CommandForm::async} {
        check_not_forked(state_.process);
        if (state_.user_events->must_track(state_.tracked) || state_.errors.has_cancelled()) [[unlikely]]
            check_for_cancellations();
    }

    explicit Command(const Async& on);

    [[nodiscard]] const Queue& queue() const noexcept { return queue_; }
    [[nodiscard]] QueueState& state() const noexcept { return state_; }
    [[nodiscard]] bool is_async() const noexcept { return form_ == CommandForm::async; }
    /// Whether the driver's call is all there is to do. Needs an `ExclusiveScope`.
    [[nodiscard]] CLEAT_HOT bool is_direct() const noexcept { return !needs_event_ && state_.is_ordinary(); }
    /// False if the command is left out, as it depends on a failed event or follows a command that was cancelled
    /// unseen.
    [[nodiscard]] bool will_run() const noexcept { return !obstacle_; }
    /// What the next piece will depend on. After a piece with an event, that is the event.
    [[nodiscard]] const EventList& waits() const noexcept { return waits_; }
    /// The event of the last piece, or null if no piece has had an event.
    [[nodiscard]] const EventPtr& last_piece() const noexcept { return last_; }

    /// Whether the driver has taken a launch of the user's kernel, so that the command must not be made again.
    [[nodiscard]] bool has_launched() const noexcept { return has_launched_; }
    void note_launch() noexcept { has_launched_ = true; }

    void need_event() noexcept { needs_event_ = true; }
    /// No piece is waited for, even on a synchronous queue. That is left to the caller, who may hold a lock.
    void leave_waiting_to_caller() noexcept { may_wait_ = false; }
    /// Makes the pieces later ones of the command that began with this event.
    void continue_from(EventPtr first) noexcept { first_ = std::move(first); }

    /// The next piece depends on this event. Throws if it is of another context.
    void wait_for(const Event& event);
    /// Like `wait_for`, for an event of the library's own whose queue has been flushed.
    void follow(EventPtr event);

    /// Keeps an object alive until the pieces so far, and those to come, have ended.
    void keep_alive(std::shared_ptr<const void> object);

    /// Enqueues one piece through `call(ticket)`, and returns the driver's code.
    [[nodiscard]] cl_int try_enqueue(const Label& label, DriverCall call);
    /// Like `try_enqueue`, but throws for the driver's error.
    void enqueue(const Label& label, DriverCall call);
    /// Enqueues a piece that does no work. A synchronous queue names `subject` if the piece fails.
    void enqueue_link(std::string_view subject = "a command");

    /// An event that spans all the pieces. For a command that had nothing to do, it stands for the wait list.
    [[nodiscard]] Event event();

    /// What the command returns to the user: nothing, or its event.
    template <QueueOrAsync On>
    auto result() {
        if constexpr (detail::is_async<On>)
            return event();
    }

private:
    void check_for_cancellations();
    cl_int enqueue_with_event(const ExclusiveScope& scope, Label label, DriverCall call);
    /// Keeps a plain command in order on an out-of-order queue.
    void fence() const;
    [[nodiscard]] Report report() const noexcept { return form_ == CommandForm::plain ? Report::all : Report::nothing; }

    const Queue& queue_;
    QueueState& state_;
    CommandForm form_;
    bool needs_event_;
    bool may_wait_ = true;
    bool has_begun_ = false; ///< A kernel or a transfer has been enqueued.
    bool has_launched_ = false;
    EventList waits_;
    std::list<Retained> kept_;
    EventPtr first_, last_;
    EventPtr obstacle_; ///< The failed event that stands for a command which is left out.
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/command.ipp>
#endif
