#pragma once

#include <cleat/runtime/detail/backlog.hpp>
#include <cleat/runtime/detail/sequence_scope.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE SequenceScope::SequenceScope(const Async& on)
    : queue_{on.queue()}, timeline_{Internals::state(queue_).timeline}, first_{queue_.barrier(on.events())},
      cancellable_{Internals::state(first_).cancellable} {
    if (!cancellable_)
        return;
    const std::lock_guard lock{timeline_.gates->mutex};
    std::list<Enqueued>& sequences = timeline_.backlog->sequences;
    sequences.push_back({.event = Internals::shared_state(first_), .scope = this});
    for (const Event& event : on.events())
        if (timeline_.quirks.cancels_one_step && Internals::state(event).gate)
            sequences.push_back({.event = Internals::shared_state(event), .scope = this});
    timeline_.has_backlog = true;
}

CLEAT_INLINE SequenceScope::~SequenceScope() {
    if (!cancellable_)
        return;
    const std::lock_guard lock{timeline_.gates->mutex};
    std::erase_if(timeline_.backlog->sequences, [&](const Enqueued& one) { return one.scope == this; });
}

CLEAT_INLINE Event SequenceScope::end() {
    if (Internals::state(first_).failure != CL_SUCCESS && !cancellable_) // it stands for an earlier loss
        return first_;
    Event last = cancellable_ && timeline_.in_order ? first_ : queue_.marker();
    if (cancellable_) {
        const Async after = last == first_ ? queue_.async(first_) : queue_.async(first_, last);
        last = Command{after}.event();
        const std::lock_guard lock{timeline_.gates->mutex};
        timeline_.backlog->join(Internals::shared_state(first_));
    }
    if (Internals::state(last).failure == CL_SUCCESS) // or else it is another command's event
        Internals::state(last).first = Internals::shared_state(first_);
    return last;
}

} // namespace cleat::inline CLEAT_ABI::detail
