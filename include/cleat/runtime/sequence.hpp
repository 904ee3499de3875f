/// \file
/// Several commands as one.
#pragma once

#include <cleat/runtime/detail/sequence_scope.hpp>

namespace cleat::inline CLEAT_ABI {

/// Makes one command of several. `commands(queue)` enqueues plain commands, none of which should block.
/// Given `queue.async(...)`, they start after its events, and the returned `Event` spans them all.
template <QueueOrAsync On, std::invocable<const Queue&> Commands>
auto sequence(const On& on, Commands&& commands) {
    if constexpr (detail::is_async<On>) {
        detail::SequenceScope scope{on};
        commands(on.queue());
        return scope.end();
    } else {
        commands(on);
    }
}

} // namespace cleat::inline CLEAT_ABI
