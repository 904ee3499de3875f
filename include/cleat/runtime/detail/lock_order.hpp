/// \file
/// The locks of the command path, and their order.
///
/// A thread takes these locks from the top of `LockLevel` down, and holds none of them while it waits for a command.
/// A plain `std::mutex` elsewhere in the library guards one container: no command is enqueued or waited for under it.
#pragma once

#include <cleat/core/config.hpp>

#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

enum class LockLevel {
    array,       ///< Which copy of an `Array` is current.
    queue,       ///< A queue's `ExclusiveScope`.
    kernel,      ///< A kernel's arguments.
    check,       ///< The order of the launches under `CLEAT_CHECK`, and the memory that they share.
    user_events, ///< The `UserEventTracker` of a context.
};

class Mutex;

enum class LockStep { lock, unlock, block };

/// The mutex is null for `LockStep::block`.
using LockMonitor = void (*)(LockStep, const Mutex*);

/// Null unless a test sets it, to assert the two rules above.
inline constinit LockMonitor lock_monitor = nullptr;

CLEAT_HOT inline void monitor(LockStep step, const Mutex* mutex = nullptr) {
    if (lock_monitor) [[unlikely]]
        lock_monitor(step, mutex);
}

/// A recursive mutex with a place in the order.
class Mutex {
public:
    const LockLevel level;

    explicit Mutex(LockLevel place) noexcept : level{place} {}

    CLEAT_HOT void lock() {
        monitor(LockStep::lock, this);
        mutex_.lock();
    }

    CLEAT_HOT void unlock() noexcept {
        monitor(LockStep::unlock, this);
        mutex_.unlock();
    }

    /// Takes the lock unless another thread holds it. That cannot deadlock, so the order does not apply.
    [[nodiscard]] std::unique_lock<std::recursive_mutex> lock_if_free() { return {mutex_, std::try_to_lock}; }

private:
    std::recursive_mutex mutex_;
};

} // namespace cleat::inline CLEAT_ABI::detail
