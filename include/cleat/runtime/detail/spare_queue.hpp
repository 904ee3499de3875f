/// \file
/// A way round a queue that a user event holds back.
#pragma once

#include <cleat/runtime/queue.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A context's slot.
struct SpareQueues {
    static constexpr std::string_view cleat_slot_name = "spare queues";

    explicit SpareQueues(Context inner) : context{std::move(inner)} {}

    Context context;
    std::mutex mutex;
    std::vector<Queue> queues;
};

/// A queue of the same context and device, on which a command that needs no earlier one runs at once. That is the given
/// queue, unless a user event or a cancelled command is in its way. Inside a callback it is always the given queue.
CLEAT_SETUP inline Queue unblocked_queue(const Queue& queue) {
    QueueState& state = Internals::state(queue);
    if (!state.process.may_block())
        return queue;
    state.user_events->collect_cancelled(state.tracked);
    const bool may_cancel_more = state.user_events->has_failed() && state.user_events->must_track(state.tracked);
    if (!state.is_held_back() && !may_cancel_more && !(state.errors.has_cancelled() && state.errors.failed_event()))
        return queue;
    SpareQueues& spare = state.context.slot<SpareQueues>();
    const std::lock_guard lock{spare.mutex};
    for (const Queue& candidate : spare.queues)
        if (candidate.device() == state.device)
            return candidate;
    spare.queues.push_back(Queue{spare.context, state.device});
    return spare.queues.back();
}

} // namespace cleat::inline CLEAT_ABI::detail
