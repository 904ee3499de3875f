#pragma once

#include <cleat/runtime/detail/backlog.hpp>
#include <cleat/runtime/detail/turn.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Some drivers cancel a command only when they come to it.
inline bool may_be_doomed(EventState& event) { return any_failed(event.ahead) && !has_ended(event); }

CLEAT_INLINE Turn::Turn(QueueState& queue, const std::vector<Event>& waits) : queue_{&queue} {
    Timeline& timeline = queue.timeline;
    if (queue.quirks.needs_events_kept)
        order_ = std::unique_lock{timeline.order};
    if (!timeline.minds_gates() && (waits.empty() || !timeline.gates->any_failed))
        return;
    gates_ = std::unique_lock{timeline.gates->mutex};
    if (timeline.backlog && timeline.backlog->is_settling())
        timeline.backlog->sweep();
    bool watched = timeline.is_gated() || (timeline.backlog && timeline.backlog->is_settling());
    for (const Event& event : waits) {
        EventState& state = Internals::state(event);
        watched = watched || any_open(state.ahead) || may_be_doomed(state);
        for (const auto& gate : state.ahead)
            if (!timeline.owned) // another wrapper of this queue would not know
                timeline.gates->escape(*gate);
    }
    if (watched)
        watch();
    else if (timeline.backlog)
        timeline.backlog->has_gap = true;
}

CLEAT_INLINE void Turn::watch() {
    Timeline& timeline = queue_->timeline;
    if (!timeline.backlog) {
        timeline.backlog = timeline.gates->backlogs.emplace_back(share<Backlog>(*timeline.gates));
        timeline.backlog->queue = timeline.queue;
        timeline.backlog->busy = &timeline.has_backlog;
        timeline.backlog->in_order = timeline.in_order;
        timeline.backlog->cancels_early = queue_->quirks.cancels_early;
    }
    backlog_ = timeline.backlog.get();
    if (backlog_->has_gap && backlog_->cancels_early) { // one event then stands for all earlier work
        cl_event raw = nullptr;
        check(api::clEnqueueMarkerWithWaitList(timeline.queue, 0, nullptr, &raw), "enqueue a marker");
        backlog_->add_barrier(raw, {});
    }
    backlog_->has_gap = false;
}

CLEAT_INLINE Event Turn::loss() const {
    const std::shared_ptr<Backlog>& backlog = queue_->timeline.backlog;
    return gates_ && backlog ? Internals::wrap<Event>(backlog->losses().token()) : Event{};
}

CLEAT_INLINE std::vector<Event> Turn::enclosing() const {
    std::vector<Event> events;
    if (gates_ && queue_->timeline.backlog)
        for (const Enqueued& sequence : queue_->timeline.backlog->sequences)
            if (sequence.thread == std::this_thread::get_id())
                events.push_back(Internals::wrap<Event>(sequence.head ? sequence.head : sequence.event));
    return events;
}

CLEAT_INLINE void Turn::abandon_sequence(const Event& obstacle) const {
    for (Enqueued& sequence : queue_->timeline.backlog->sequences)
        if (sequence.thread == std::this_thread::get_id())
            sequence.head = Internals::shared_state(obstacle);
}

CLEAT_INLINE void Turn::fence() const {
    cl_event raw = nullptr;
    check(api::clEnqueueBarrierWithWaitList(queue_->handle.get(), 0, nullptr, backlog_ ? &raw : nullptr),
          "enqueue a barrier");
    if (backlog_)
        backlog_->add_barrier(raw, GateList{backlog_->ahead});
}

CLEAT_INLINE cl_event Turn::barrier(const std::vector<Event>& waits) const {
    const bool forgets = queue_->quirks.barriers_forget && !queue_->timeline.in_order && !waits.empty();
    // A barrier for all earlier commands cures that, but might stand behind a gate that this one need not wait for.
    std::vector<Event> all = waits;
    if (forgets && backlog_ && backlog_->last_barrier && !has_ended(*backlog_->last_barrier))
        all.push_back(Internals::wrap<Event>(backlog_->last_barrier));
    const bool in_two = forgets && !backlog_;
    const WaitList list{all};
    cl_event raw = nullptr;
    const auto enqueue = in_two ? api::clEnqueueMarkerWithWaitList : api::clEnqueueBarrierWithWaitList;
    check(enqueue(queue_->handle.get(), list.size(), list.data(), &raw), "enqueue a barrier");
    try {
        if (in_two)
            fence();
    } catch (...) {
        api::clReleaseEvent(raw);
        throw;
    }
    return raw;
}

CLEAT_INLINE void Turn::note(const std::shared_ptr<EventState>& piece, const std::vector<Event>& waits,
                             const Role& role) const {
    if (!backlog_)
        return;
    Gates& gates = *queue_->timeline.gates;
    Backlog::Entry entry{{piece}, role.bars};
    if (*role.label.category != '\0')
        entry.name = role.label.category != std::string_view{"transfer"}
                         ? text({"the kernel \"", role.label.name, "\""})
                         : text({role.label.name});
    if (role.is_async)
        entry.head = piece->first ? piece->first : piece;
    for (const Event& event : waits) {
        const std::shared_ptr<EventState>& wait = Internals::shared_state(event);
        gates.add(piece->asked, wait->ahead);
        piece->asked_foreign = piece->asked_foreign || (wait->foreign && !has_ended(*wait));
        if (backlog_->cancels_early) // a UserEvent must end with the user's last copy
            entry.waits.push_back(wait->gate ? stand_in(*wait) : wait);
    }
    piece->ahead = piece->asked;
    gates.add(piece->ahead, role.follows_all ? backlog_->ahead : backlog_->barring);

    for (const Event& event : waits)
        if (EventState& wait = Internals::state(event); may_be_doomed(wait))
            for (GateList* list : {&piece->asked, &piece->ahead})
                list->push_back(*std::find_if(wait.ahead.begin(), wait.ahead.end(),
                                              [](const auto& gate) { return gate->has_failed(); }));
    backlog_->add(std::move(entry));
}

CLEAT_INLINE Event first_failed(const std::vector<Event>& events) {
    for (const Event& event : events)
        if (status_of(Internals::state(event)) < CL_COMPLETE)
            return event;
    return {};
}

} // namespace cleat::inline CLEAT_ABI::detail
