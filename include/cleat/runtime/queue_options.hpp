/// \file
/// The options for a new queue.
#pragma once

#include <cleat/core/config.hpp>

namespace cleat::inline CLEAT_ABI {

/// How a queue behaves.
struct QueueOptions {
    bool profiling = false;    ///< Records the times that `Event::times` returns.
    bool out_of_order = false; ///< Lets asynchronous commands run in any order that their events allow.
    bool synchronous = false;  ///< For debugging: each call waits for its command, and throws if it failed.
    bool staging = true;       ///< Sends large transfers through pinned memory, where that is faster.
    bool spin = false;         ///< Keeps cleat from sleeping in long waits. A wait may then keep a core busy.
};

/// An extra property for a new queue, such as `CL_QUEUE_PRIORITY_KHR`.
struct QueueProperty {
    cl_ulong name = 0;  ///< A `CL_QUEUE_...` constant.
    cl_ulong value = 0; ///< The property's value.
};

} // namespace cleat::inline CLEAT_ABI
