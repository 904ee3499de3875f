#pragma once

#include <cleat/runtime/detail/command.hpp>
#include <cleat/runtime/detail/trace.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Command::Command(const Async& on) : Command{on.queue()} {
    async_ = true;
    need_event();
    for (const Event& event : on.events())
        wait_for(event);
}

CLEAT_INLINE void Command::wait_for(Event event) {
    direct_ = false;
    admit(state_, event, !async_);
    if (async_ && has_failed(event))
        failed_ = event;
    waits_.push_back(std::move(event));
}

CLEAT_INLINE void Command::keep_alive(std::shared_ptr<const void> thing) {

    need_event();
    if (last_)
        state_.timeline.hold(last_, thing);
    kept_.push_back(std::move(thing));
}

CLEAT_INLINE void Command::settle() const {
    if (!async_ && !state_.timeline.process.inside_callback()) // a callback may be the last to let go of a mapping
        queue_.finish();
}

CLEAT_INLINE Event Command::event() {
    if (failed_)
        return failed_;
    if (!last_ || waits_.size() > 1) {
        need_event();
        enqueue({"", "enqueue a marker", 0}, [](const Ticket& t) {
            return api::clEnqueueMarkerWithWaitList(t.queue, t.wait_count, t.waits, t.event);
        });
    }
    return Internals::wrap<Event>(last_);
}

CLEAT_INLINE void Command::fence() const {
    if (!async_ && state_.options.out_of_order)
        check(api::clEnqueueBarrierWithWaitList(state_.handle.get(), 0, nullptr, nullptr), "enqueue a barrier");
}

CLEAT_INLINE void Command::begin(Ticket& ticket, Piecework& work) {
    fence();
    work.waits = WaitList{waits_};
    ticket.blocking = async_ ? CL_FALSE : CL_TRUE;
    ticket.wait_count = work.waits.size();
    ticket.waits = work.waits.data();
    if (wants_event_ || state_.track || state_.options.synchronous)
        ticket.event = &work.event;
    if (state_.track)
        work.queued = state_.track->file.now();
}

CLEAT_INLINE void Command::end(const Label& label, const Piecework& work) {
    waits_.clear();
    if (work.event) {
        auto piece = make_event(Internals::shared_state(queue_), work.event);
        piece->first = last_ && last_->first ? last_->first : last_;
        last_ = std::move(piece);
        waits_.push_back(Internals::wrap<Event>(last_));
        for (const auto& thing : kept_)
            state_.timeline.hold(last_, thing);
        if (state_.track && *label.category != '\0')
            state_.timeline.hold(last_, share<TraceRecord>(state_.track, label, work.queued, last_));
        state_.timeline.sweep();
    }
    fence();
    if (state_.options.synchronous)
        finish_now(label);
}

CLEAT_INLINE void Command::finish_now(const Label& label) const {
    try {
        waits_.back().wait();
    } catch (const Error& error) {
        fail(error.code(), {label.category, " \"", label.name, "\" failed on ", state_.device.name()});
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
