/// \file
/// Makes the exit handler that waits for open queues run before the other exit handlers. See runtime/detail/exit.hpp.
#pragma once

#include <cleat/core/detail/process/process.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Registers the exit handler again, so that it runs before the destructors of the statics that the driver has made so
/// far. Each call takes a few bytes that are never freed.
void renew_exit_wait();

/// Renews the exit handler when this thread ends, which includes a call of `exit`. The module cannot be unloaded until
/// then. A helper thread must not call this function: it takes the loader's lock, which the helped thread may hold.
CLEAT_PER_MODULE void watch_this_thread() noexcept;

/// Whether this module is being unloaded, or the process is ending. The `Process` must then get no pointer into it.
CLEAT_PER_MODULE bool is_module_ending() noexcept;

/// Renews the exit handler at the 1st, 2nd, 4th, 8th... wait after a build, because a driver may compile a kernel, and
/// so make new statics, only when the kernel is launched.
void note_wait();

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/exit_order.ipp>
#endif
