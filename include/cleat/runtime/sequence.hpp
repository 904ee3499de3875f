/// \file
/// Treats several commands as one command.
#pragma once

#include <cleat/runtime/detail/sequence_scope.hpp>

namespace cleat::inline CLEAT_ABI {

/// Treats several commands as one command. Calls `commands(queue)`, which enqueues plain commands, none of which should
/// block. Given a `Queue`, the call returns nothing. Given `queue.async(...)`, the commands start after the events that
/// were passed to `async`, and the call returns one `Event` that covers all the commands.
///
/// \snippet runtime.cpp sequence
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
