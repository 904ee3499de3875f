// Makes every test assert the two rules of lock_order.hpp. A breach ends the program, as it may be on any thread.
#pragma once

#include <cleat/runtime/detail/lock_order.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>

namespace test {

/// The locks that one thread holds. It never allocates, as some tests count or fail allocations.
class HeldLocks {
public:
    /// Takes one step, and returns the rule that it breaks, or null.
    const char* take(cleat::detail::LockStep step, const cleat::detail::Mutex* mutex) {
        using cleat::detail::LockStep;
        if (step == LockStep::block)
            return count_ != 0 ? "a thread waits for a command while it holds a lock" : nullptr;
        std::size_t place = 0;
        bool is_in_order = true;
        for (; place < count_ && held_[place] != mutex; ++place)
            is_in_order = is_in_order && held_[place]->level < mutex->level;
        const bool is_held = place != count_;
        if (step == LockStep::lock)
            held_.at(count_++) = mutex;
        else if (is_held)
            held_[place] = held_[--count_];
        return step == LockStep::lock && !is_held && !is_in_order ? "a thread takes two locks out of order" : nullptr;
    }

private:
    std::array<const cleat::detail::Mutex*, 32> held_{};
    std::size_t count_ = 0;
};

inline const bool asserts_lock_rules = [] {
    cleat::detail::lock_monitor = [](cleat::detail::LockStep step, const cleat::detail::Mutex* mutex) {
        thread_local HeldLocks held;
        if (const char* const rule = held.take(step, mutex)) {
            std::fprintf(stderr, "%s\n", rule);
            std::abort();
        }
    };
    return true;
}();

} // namespace test
