#pragma once

#include <cleat/runtime/detail/sequence_scope.hpp>
#include <cleat/runtime/detail/user_events/cancellable_commands.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE SequenceScope::SequenceScope(const Async& on)
    : queue_{on.queue()}, state_{Internals::state(queue_)}, first_{
                                                                Internals::shared_state(queue_.barrier(on.events()))} {
    if (!first_->is_cancellable)
        return;
    const std::lock_guard lock{state_.user_events->mutex_};
    state_.tracked.commands_->sequences.push_back({.event = first_, .command = first_});
    state_.tracked.is_tracked_ = true;
}

CLEAT_INLINE SequenceScope::~SequenceScope() {
    if (!first_->is_cancellable)
        return;
    const std::lock_guard lock{state_.user_events->mutex_};
    state_.tracked.commands_->sequences.remove_if([&](const CancellablePiece& one) { return one.command == first_; });
}

CLEAT_INLINE Event SequenceScope::end() {
    const Event first = Internals::wrap<Event>(first_);
    Command command{queue_, CommandForm::async};
    command.continue_from(first_);
    if (first_->is_cancellable || first_->failure != CL_SUCCESS)
        command.wait_for(first);
    if (state_.options.out_of_order)
        command.wait_for(queue_.marker());
    return command.event();
}

} // namespace cleat::inline CLEAT_ABI::detail
