/// \file
/// Keeps the wait at exit, which runtime/detail/exit.hpp describes, ahead of the other exit handlers.
#pragma once

#include <cleat/core/detail/process/process.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Puts the wait at exit ahead of the statics that the driver has made so far. Each call costs a few bytes for good.
void renew_exit_wait();

/// Renews it when this thread ends, which may be because it calls `exit`. The module cannot be unloaded until then.
/// It takes the loader's lock, so a helper thread must not call it: the thread that it helps may hold that lock.
CLEAT_PER_MODULE void watch_this_thread() noexcept;

/// A driver may compile a kernel only when it is launched. So this renews it after a build's first waits, and ever
/// more seldom after that.
void note_wait();

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/exit_order.ipp>
#endif
