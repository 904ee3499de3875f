/// \file
/// When the library must not block.
#pragma once

#include <cleat/core/object.hpp>

#include <atomic>

namespace cleat::inline CLEAT_ABI::detail {

/// Whether this thread is inside a driver's callback, where nothing may block.
inline thread_local bool inside_callback = false;

/// How many user events are not yet set. While any is, a queue might never finish.
inline std::atomic<int> open_gates{0};

} // namespace cleat::inline CLEAT_ABI::detail
