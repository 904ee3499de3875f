/// \file
/// Several commands as one.
#pragma once

#include <cleat/runtime/detail/command.hpp>

namespace cleat::inline CLEAT_ABI {

/// Makes one command of several. `commands(queue)` enqueues plain commands, none of which should block.
/// Given `queue.async(...)`, they start after its events, and the returned `Event` spans them all.
template <QueueOrAsync On, std::invocable<const Queue&> Commands>
auto sequence(const On& on, Commands&& commands) {
    if constexpr (detail::is_async<On>) {
        const Event first = on.queue().barrier(on.events());
        commands(on.queue());
        Event last = on.queue().marker();
        detail::Internals::state(last).first = detail::Internals::shared_state(first);
        return last;
    } else {
        commands(on);
    }
}

} // namespace cleat::inline CLEAT_ABI
