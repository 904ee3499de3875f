/// \file
/// A way round a queue that a user event holds back.
#pragma once

#include <cleat/runtime/queue.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A context's slot, for the queues that the library makes for itself.
class SpareQueues {
public:
    static constexpr std::string_view cleat_slot_name = "spare queues";

    explicit SpareQueues(Context inner) : context_{std::move(inner)} {}

    [[nodiscard]] CLEAT_SETUP Queue on(const Device& device, bool is_placeholder = false) {
        const std::lock_guard lock{mutex_};
        for (const Queue& candidate : queues_)
            if (candidate.device() == device && Internals::state(candidate).is_placeholder == is_placeholder)
                return candidate;
        queues_.push_back(Queue{context_, device});
        Internals::state(queues_.back()).is_placeholder = is_placeholder;
        return queues_.back();
    }

private:
    Context context_;
    std::mutex mutex_;
    std::vector<Queue> queues_;
};

/// A queue of the same context and device, on which a command that needs no earlier one runs at once. That is the given
/// queue, unless a user event, a semaphore or a cancelled command is in its way. Inside a callback it is always the
/// given queue.
CLEAT_SETUP inline Queue unblocked_queue(const Queue& queue) {
    QueueState& state = Internals::state(queue);
    if (!state.process.may_block())
        return queue;
    state.user_events->collect_cancelled(state.tracked);
    const bool may_cancel_more = state.user_events->has_failed() && state.user_events->must_track(state.tracked);
    const bool may_not_end = state.is_held_back() || (state.hides_ends() && !state.may_finish_for_event());
    if (!may_not_end && !may_cancel_more && !(state.errors.has_cancelled() && state.errors.failed_event()))
        return queue;
    return state.context.slot<SpareQueues>().on(state.device);
}

} // namespace cleat::inline CLEAT_ABI::detail
