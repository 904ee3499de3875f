/// \file
/// Keeps other threads' commands from between the two pieces of work that a queue hands elsewhere.
///
/// An ordinary command takes no lock, and only counts itself while it is enqueued.
#pragma once

#include <cleat/runtime/detail/timeline.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The time in which one piece is given to the driver.
class Passage {
public:
    CLEAT_HOT explicit Passage(Timeline& timeline) : count_{timeline.passing} {
        if ((count_.fetch_add(2, std::memory_order_acquire) & 1) != 0) [[unlikely]] {
            const std::lock_guard lock{timeline.order};
        }
    }
    Passage(const Passage&) = delete;
    Passage& operator=(const Passage&) = delete;
    CLEAT_HOT ~Passage() { count_.fetch_sub(2, std::memory_order_release); }

private:
    std::atomic<unsigned>& count_;
};

/// Nothing may block while it lives.
class QueueHold {
public:
    CLEAT_SETUP explicit QueueHold(Timeline& timeline)
        : order_{timeline.order}, gates_{timeline.gates->mutex}, count_{timeline.passing} {
        unsigned none = 0;
        is_held_ = !timeline.is_gated() && count_.compare_exchange_strong(none, 1);
    }
    QueueHold(const QueueHold&) = delete;
    QueueHold& operator=(const QueueHold&) = delete;
    ~QueueHold() { count_ -= is_held_ ? 1U : 0U; }

    /// False if another command is being enqueued, which may take long, or a user event is ahead.
    explicit operator bool() const noexcept { return is_held_; }

private:
    std::lock_guard<std::recursive_mutex> order_, gates_;
    std::atomic<unsigned>& count_;
    bool is_held_ = false;
};

} // namespace cleat::inline CLEAT_ABI::detail
