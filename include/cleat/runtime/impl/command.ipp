#pragma once

#include <cleat/runtime/detail/command.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Command::Command(const Async& on) : Command{on.queue(), CommandForm::async} {
    for (const Event& event : on.events())
        wait_for(event);
}

CLEAT_INLINE void Command::check_for_cancellations() {
    state_.user_events->collect_cancelled(state_.tracked);
    if (form_ == CommandForm::plain && state_.errors.has_cancelled() &&
        !state_.user_events->is_in_sequence(state_.tracked))
        state_.errors.report_cancelled();
}

CLEAT_INLINE void Command::wait_for(const Event& event) {
    const EventPtr& state = Internals::shared_state(event);
    state_.prepare_dependency(state);
    if (!has_failed(*state))
        follow(state);
    else if (form_ == CommandForm::plain)
        throw_failure(*state);
    else if (is_async())
        obstacle_ = waits_.emplace_back(state);
}

CLEAT_INLINE void Command::follow(EventPtr event) {
    need_event();
    if (is_finished(*event) && !has_failed(*event)) // the driver would hold the command back until it shows the end
        return;
    state_.user_events->note_dependency(state_.tracked, *event);
    waits_.push_back(std::move(event));
}

CLEAT_INLINE void Command::keep_alive(std::shared_ptr<const void> object) {
    need_event();
    kept_.push_back({last_, std::move(object)});
    if (last_)
        state_.retained.add({kept_.back()});
}

CLEAT_INLINE cl_int Command::try_enqueue(const Label& label, DriverCall call) {
    if (obstacle_)
        return CL_SUCCESS;
    const bool blocks = label.wait != Wait::none && !is_async();
    if (blocks && form_ == CommandForm::plain && state_.errors.has_verdicts())
        await_verdicts(state_); // first, so that a call which throws has done nothing
    ExclusiveScope scope{state_};
    if (!is_direct() || (blocks && (!scope.may_make_blocking_call() || state_.is_held_back())))
        return enqueue_with_event(scope, label, call);
    if (state_.progress)
        state_.progress->add(label);
    if (!blocks)
        return call({state_.handle.get()});
    const cl_int code = scope.end_with_blocking_call(call, label.wait);
    if (code == CL_SUCCESS)
        state_.after_wait(report());
    return code;
}

CLEAT_INLINE cl_int Command::enqueue_with_event(const ExclusiveScope& scope, Label label, DriverCall call) {
    // Everything is allocated before the driver's call, as no exception may free memory that the driver has taken.
    label.continues = label.continues || has_begun_;
    CommandPiece piece{label, call, form_, waits_, state_.new_event()};
    piece.event->first = first_;
    EventList next_waits{piece.event};
    std::list<Retained> kept = kept_;
    for (Retained& entry : kept)
        entry.event = piece.event;
    DeferredWork afterwards;
    if (may_wait_ && ((label.wait != Wait::none && !is_async()) || state_.options.synchronous))
        afterwards =
            deferred_wait({piece.event, text({label.subject(), " failed on ", state_.device.name()})}, report());

    fence();
    const cl_int code = state_.enqueue(piece);
    if (piece.obstacle)
        obstacle_ = waits_.emplace_back(piece.obstacle);
    if (code != CL_SUCCESS || obstacle_)
        return code;

    state_.retained.add(std::move(kept));
    scope.defer(std::move(afterwards));
    waits_.swap(next_waits);
    last_ = piece.event;
    first_ = first_ ? first_ : last_;
    has_begun_ = has_begun_ || label.kind < CommandKind::check;
    state_.notify_observers(piece);
    fence();
    return CL_SUCCESS;
}

CLEAT_INLINE void Command::fence() const {
    if (!is_async() && state_.options.out_of_order)
        state_.enqueue_fence(CommandKind::barrier);
}

CLEAT_INLINE void Command::enqueue(const Label& label, DriverCall call) {
    if (const cl_int code = try_enqueue(label, call); code != CL_SUCCESS)
        fail(code, {"cannot ", label.name, " (", label.amount, " bytes)"});
}

CLEAT_INLINE void Command::enqueue_link(std::string_view subject) {
    need_event();
    check(try_enqueue({CommandKind::link, subject}, [&](const Ticket& t) { return state_.call_link(t); }),
          "enqueue a marker");
}

CLEAT_INLINE Event Command::event() {
    if (!last_ || waits_.size() > 1)
        enqueue_link();
    return Internals::wrap<Event>(obstacle_ ? obstacle_ : last_);
}

} // namespace cleat::inline CLEAT_ABI::detail
