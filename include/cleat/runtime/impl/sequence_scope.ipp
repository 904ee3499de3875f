#pragma once

#include <cleat/runtime/detail/sequence_scope.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE SequenceScope::SequenceScope(const Async& on) : queue_{on.queue()}, state_{Internals::state(queue_)} {
    first_ = Internals::shared_state(queue_.barrier(on.events()));
    is_tracked_ = first_->is_cancellable || first_->failure != CL_SUCCESS;
    if (is_tracked_)
        state_.user_events->begin_sequence(state_.tracked, first_);
}

CLEAT_INLINE SequenceScope::~SequenceScope() {
    if (is_tracked_)
        state_.user_events->end_sequence(state_.tracked);
}

CLEAT_INLINE Event SequenceScope::end() {
    const Event first = Internals::wrap<Event>(first_);
    Command command{queue_, CommandForm::async};
    command.continue_from(first_);
    if (is_tracked_)
        command.wait_for(first);
    if (state_.options.out_of_order)
        command.wait_for(queue_.marker());
    return command.event();
}

} // namespace cleat::inline CLEAT_ABI::detail
