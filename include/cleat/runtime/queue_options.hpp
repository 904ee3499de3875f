/// \file
/// How a queue is made.
#pragma once

#include <cleat/core/config.hpp>

namespace cleat::inline CLEAT_ABI {

/// How a queue behaves.
struct QueueOptions {
    bool profiling = false;    ///< Its events have times.
    bool out_of_order = false; ///< Its asynchronous commands may run in any order that their events allow.
    bool synchronous = false;  ///< For debugging: every command finishes before it returns, so it throws its own fault.
    bool staging = true;       ///< Large transfers go through pinned memory, where that is faster.
};

/// An extra property for a new queue, such as `CL_QUEUE_PRIORITY_KHR`.
struct QueueProperty {
    cl_ulong name = 0;  ///< A `CL_QUEUE_...` constant.
    cl_ulong value = 0; ///< Its value.
};

} // namespace cleat::inline CLEAT_ABI
