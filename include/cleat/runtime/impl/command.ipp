#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/runtime/detail/backlog.hpp>
#include <cleat/runtime/detail/command.hpp>
#include <cleat/runtime/detail/tally.hpp>
#include <cleat/runtime/detail/trace.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Command::Command(const Async& on) : Command{on.queue(), Chore{}} {
    async_ = true;
    is_chore_ = false;
    need_event();
    for (const Event& event : on.events())
        wait_for(event);
    if (!failed_ && state_.timeline.has_backlog) {
        state_.timeline.sweep();
        const std::lock_guard lock{state_.timeline.gates->mutex};
        failed_ = Internals::wrap<Event>(state_.timeline.backlog->losses().token());
    }
}

CLEAT_INLINE Command::Command(const Queue& queue, Chore)
    : queue_{queue}, state_{Internals::state(queue)}, direct_{state_.ordinary && !state_.timeline.minds_gates()},
      is_chore_{true} {
    check_not_forked(state_.timeline.process);
}

CLEAT_INLINE void Command::mind_gates() {
    direct_ = false;
    state_.timeline.sweep();
    state_.timeline.report_loss();
}

CLEAT_INLINE void Command::wait_for(Event event) {
    direct_ = false;
    admit(state_, event);
    if (status_of(Internals::state(event)) < CL_COMPLETE) {
        if (is_chore_)
            return;
        if (!async_)
            event.wait();
        failed_ = event;
    }
    if (state_.quirks.cancels_one_step && Internals::state(event).gate)
        gates_.push_back(event);
    waits_.push_back(std::move(event));
}

CLEAT_INLINE std::vector<Event> Command::waits_and_gates() const {
    std::vector<Event> all = waits_;
    for (const Event& gate : gates_)
        if (!contains(all, gate))
            all.push_back(gate);
    return all;
}

CLEAT_INLINE void Command::keep_alive(std::shared_ptr<const void> thing) {

    need_event();
    if (last_)
        state_.timeline.hold(last_, thing);
    kept_.push_back(std::move(thing));
}

CLEAT_INLINE void Command::settle() const {
    if (async_ || state_.timeline.process.inside_callback()) // a callback may be the last to let go of a mapping
        return;

    // Another thread may have put a gated command behind this one.
    if (last_ && !state_.timeline.may_finish())
        return Internals::wrap<Event>(last_).wait();
    check(state_.timeline.finish(), "finish a queue");
    state_.timeline.waited();
    if (!is_chore_)
        state_.timeline.report_loss();
}

CLEAT_INLINE void Command::enqueue_marker() {
    enqueue({"", "enqueue a marker", 0},
            [](const auto& t) { return api::clEnqueueMarkerWithWaitList(t.queue, t.wait_count, t.waits, t.event); });
}

CLEAT_INLINE Event Command::hand_over() {
    need_event();
    if (async_ && !state_.timeline.in_order && waits_.empty()) { // a marker with no list would wait for everything
        auto nothing = make_event(Internals::shared_state(queue_), nullptr);
        nothing->handle = create("create a user event", api::clCreateUserEvent, state_.raw_context);
        check(api::clSetUserEventStatus(nothing->handle.get(), CL_COMPLETE), "set a user event");
        waits_.push_back(Internals::wrap<Event>(std::move(nothing)));
    }
    enqueue_marker();
    if (failed_ || last_->cancellable)
        return {};
    check(state_.timeline.flush(), "flush a queue");
    return Internals::wrap<Event>(last_);
}

CLEAT_INLINE void Command::catch_up(const Label& label) {
    if (--never_blocks_ != 0)
        return;
    state_.timeline.sweep();
    if (state_.options.synchronous && last_)
        finish_now(label);
}

CLEAT_INLINE void Command::take_back(cl_event done) {
    enqueue({"", "enqueue a marker", 0}, [&](const auto& t) {
        return (state_.timeline.in_order ? api::clEnqueueBarrierWithWaitList
                                         : api::clEnqueueMarkerWithWaitList)(t.queue, 1, &done, t.event);
    });
}

CLEAT_INLINE Event Command::event() {
    if (!failed_ && (!last_ || waits_.size() > 1)) {
        need_event();
        if (state_.quirks.cancels_one_step && state_.timeline.in_order && state_.timeline.minds_gates() &&
            waits_.size() > 1) {
            for (const Event& event : std::exchange(waits_, {})) { // such a driver crashes on two that are cancelled
                waits_.assign(1, event);
                enqueue_marker();
            }
        } else {
            enqueue_marker();
        }
    }
    return failed_ ? failed_ : Internals::wrap<Event>(last_);
}

CLEAT_INLINE bool Command::conclude(std::string_view name, bool has_dialogue, std::function<void()> verdict) {
    if (!will_run())
        return false;
    Gates& gates = *state_.timeline.gates;
    Inspection inspection{Internals::shared_state(event()), state_.handle.get(), std::move(verdict), has_dialogue};
    if (state_.options.synchronous)
        finish_now({"kernel", name});
    const bool may_hang = has_dialogue || gates.inspections.has_dialogue() || !state_.timeline.process.may_block();
    if (may_hang || gates.open != 0) {
        if (!may_hang && may_wait(*inspection.event)) // or it might overlap a launch that a gate lets go
            await(*inspection.event);
        gates.inspections.add(std::move(inspection));
        return false;
    }
    const cl_int failure = await(*inspection.event);
    state_.timeline.waited();
    try {
        gates.inspections.report();
    } catch (const Error&) {
        gates.inspections.add(std::move(inspection));
        throw;
    }
    if (failure == CL_SUCCESS)
        inspection.verdict();
    else if (!inspection.event->cancellable)
        fail(failure, {"kernel \"", name, "\" failed on ", state_.device.name(),
                       ", as one does that reaches far outside its memory"});
    return failure == CL_SUCCESS;
}

CLEAT_INLINE void Command::fence(const Turn& turn) const {
    if (!async_ && state_.options.out_of_order)
        turn.fence();
}

CLEAT_INLINE cl_int Command::enqueue_piece(const Label& label, const void* call,
                                           cl_int (*invoke)(const void*, const Ticket&)) {
    Ticket ticket{.queue = state_.handle.get(), .blocking = CL_TRUE};
    Piecework work;
    cl_int code = CL_SUCCESS;
    {
        const Passage passage{state_.timeline};
        if (!begin(label, ticket, work))
            return CL_SUCCESS;
        code = invoke(call, ticket);
    }
    if (code == CL_SUCCESS)
        end(label, work);
    return code;
}

CLEAT_INLINE bool Command::begin(const Label& label, Ticket& ticket, Piecework& work) {
    if (failed_)
        return false;
    if (state_.check != CheckMode::off && label.blocks && !async_ &&
        !is_chore_) { // first, so that nothing is half done
        state_.timeline.gates->inspections.await_those_of(state_.handle.get());
        state_.timeline.gates->inspections.report();
    }
    work.turn = Turn{state_, waits_};
    const bool is_marker = *label.category == '\0';
    if (!gates_.empty() && !is_marker)
        waits_ = waits_and_gates();
    const std::vector<Event> enclosing = work.turn.enclosing();
    for (const Event& outer : enclosing)
        if (!contains(waits_, outer) &&
            !(is_marker && state_.quirks.cancels_one_step && status_of(Internals::state(outer)) >= CL_COMPLETE))
            waits_.push_back(outer);
    // Another thread may have failed a user event since they were last looked at.
    if (state_.timeline.gates->any_failed) {
        if (is_chore_) {
            std::erase_if(waits_, [](const Event& event) { return status_of(Internals::state(event)) < CL_COMPLETE; });
        } else if (Event obstacle = first_failed(waits_); obstacle || (obstacle = work.turn.loss())) {
            if (async_ || (!label.blocks && !enclosing.empty())) {
                if (!async_)
                    work.turn.abandon_sequence(obstacle);
                failed_ = std::move(obstacle);
                return false;
            }
            work.turn = {};
            state_.timeline.report_loss();
            obstacle.wait();
        }
    }
    fence(work.turn);
    work.waits = WaitList{waits_};
    work.must_wait = label.blocks && !async_ && work.turn;
    ticket.blocking = async_ || work.must_wait ? CL_FALSE : CL_TRUE;
    ticket.wait_count = work.waits.size();
    ticket.waits = work.waits.data();
    if (wants_event_ || work.must_wait || work.turn.is_watched() || state_.track || state_.options.synchronous ||
        (state_.tallies && state_.tallies->any))
        ticket.event = &work.event;
    if (state_.track)
        work.queued = state_.track->file.now();
    return true;
}

CLEAT_INLINE void Command::end(const Label& label, Piecework& work) {
    try {
        record(label, work);
        fence(work.turn);
    } catch (...) {
        work.turn = {};
        if (work.must_wait) // the caller's memory is in use
            state_.timeline.finish();
        throw;
    }
    work.turn = {};
    if (never_blocks_ != 0)
        return;
    const bool failed = work.must_wait && await(*last_) != CL_SUCCESS;
    if (work.event)
        state_.timeline.sweep();
    if (work.must_wait && !is_chore_)
        state_.timeline.report_loss();
    if (failed)
        waits_.back().wait();
    if (state_.options.synchronous)
        finish_now(label);
}

CLEAT_INLINE void Command::record(const Label& label, const Piecework& work) {
    if (!work.event)
        return waits_.clear();
    auto piece = make_event(Internals::shared_state(queue_), work.event);
    piece->first = last_ && last_->first ? last_->first : last_;
    const bool is_marker = *label.category == '\0';
    work.turn.note(piece, waits_, {.follows_all = is_marker, .is_async = async_, .label = is_chore_ ? Label{} : label});
    last_ = std::move(piece);
    waits_ = {Internals::wrap<Event>(last_)};
    for (const auto& thing : kept_)
        state_.timeline.hold(last_, thing);
    if (state_.track && !is_marker)
        state_.timeline.hold(last_, share<TraceRecord>(state_.track, label, work.queued, last_));
    if (state_.tallies && state_.tallies->any && !is_marker && label.category != std::string_view{"check"})
        state_.timeline.hold(last_, share<TallyRecord>(*state_.tallies, label,
                                                       !std::exchange(is_tallied_, true) && !label.continues, last_));
}

CLEAT_INLINE void Command::finish_now(const Label& label) const {
    try {
        waits_.back().wait();
    } catch (const Error& error) {
        fail(error.code(), {label.category, " \"", label.name, "\" failed on ", state_.device.name()});
    }
}

/// A context's slot.
struct SpareQueues {
    static constexpr std::string_view cleat_slot_name = "spare queues";

    explicit SpareQueues(Context inner) : context{std::move(inner)} {}

    Context context;
    std::mutex mutex;
    std::vector<Queue> queues;
};

CLEAT_INLINE Queue unhindered(const Queue& queue) {
    QueueState& state = Internals::state(queue);
    if (!state.timeline.minds_gates() || !state.timeline.process.may_block())
        return queue;
    state.timeline.sweep();
    if (!state.timeline.is_gated() && !state.timeline.has_loss())
        return queue;
    SpareQueues& spare = state.context.slot<SpareQueues>();
    const std::lock_guard lock{spare.mutex};
    for (const Queue& candidate : spare.queues)
        if (candidate.device() == state.device)
            return candidate;
    return spare.queues.emplace_back(spare.context, state.device);
}

} // namespace cleat::inline CLEAT_ABI::detail
