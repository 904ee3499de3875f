#pragma once

#include <cleat/runtime/detail/wait_list.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void admit(const QueueState& queue, const Event& event) {
    const EventState& state = Internals::state(event);
    if (state.context != queue.raw_context)
        fail(CL_INVALID_CONTEXT, {"a command cannot wait for an event of another context: call wait() on it first"});
    flush_producer(state, queue.handle.get());
}

CLEAT_INLINE WaitList::WaitList(const std::vector<Event>& events) : raw_(events.size()) {
    for (std::size_t index = 0; index < events.size(); ++index)
        raw_[index] = Internals::state(events[index]).handle.get();
}

} // namespace cleat::inline CLEAT_ABI::detail
