/// \file
/// Registers a function to run after a fork.
#pragma once

#include <cleat/core/config.hpp>

#ifndef _WIN32
#include <pthread.h>
#endif

namespace cleat::inline CLEAT_ABI::detail {

/// Makes the child of every later fork call `function` before `fork` returns.
inline void call_in_forked_children([[maybe_unused]] void (*function)()) noexcept {
#ifndef _WIN32
    pthread_atfork(nullptr, nullptr, function);
#endif
}

} // namespace cleat::inline CLEAT_ABI::detail
