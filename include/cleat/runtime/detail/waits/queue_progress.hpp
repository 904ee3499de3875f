/// \file
/// Which of a queue's pieces the host has yet to wait for, known without any event or call of the driver.
#pragma once

#include <cleat/runtime/detail/label.hpp>
#include <cleat/runtime/detail/waits/wait_history.hpp>

#include <atomic>
#include <bit>

namespace cleat::inline CLEAT_ABI::detail {

struct Sleeper;

/// A place in a queue: the sum of a positive hash of each piece so far. So later places are larger, and the difference
/// between two places is a hash of the pieces between them.
using QueuePosition = std::uint64_t;

/// A queue shares this object with its events.
class QueueProgress {
public:
    const Sleeper* const sleeper; ///< Null if all waits are left to the driver.
    WaitHistory history;

    explicit QueueProgress(const Sleeper* own_sleeper) noexcept : sleeper{own_sleeper} {}

    /// The position after the latest piece.
    [[nodiscard]] QueuePosition end() const noexcept { return end_; }

    /// The position after the next piece. Pieces count as the same if they have one name and sizes with the same number
    /// of bits. Needs the queue's lock.
    [[nodiscard]] CLEAT_SETUP QueuePosition after(const Label& label) const noexcept {
        std::uint64_t hash = std::hash<std::string_view>{}(label.name);
        hash = (hash ^ static_cast<std::uint64_t>(std::bit_width(label.amount))) * 0x9e3779b97f4a7c15;
        return end_ + (hash >> 44) + 1;
    }

    /// Adds a piece that has no event. Needs the queue's lock.
    void add(const Label& label) noexcept { end_ = after(label); }

    /// Adds a piece that the driver has taken, and whose position `after` has given. The flag says whether the piece
    /// may change host memory, or waits for something that may. Needs the queue's lock.
    void add(QueuePosition position, bool may_change_host) noexcept {
        end_ = position;
        if (may_change_host)
            last_host_change_ = position;
    }

    /// A hash of the pieces up to this position that have not been waited for.
    [[nodiscard]] std::uint64_t work_until(QueuePosition position) const noexcept {
        const QueuePosition waited = waited_;
        return position > waited ? position - waited : 0;
    }

    /// To call when a wait for this position has succeeded. A race can only make an earlier position count instead.
    void note_waited(QueuePosition position) noexcept {
        if (position > waited_)
            waited_ = position;
    }

    /// Whether a piece that may change host memory could be pending, if the queue is in order. Needs the queue's lock.
    [[nodiscard]] bool may_change_host() const noexcept { return last_host_change_ > waited_; }

private:
    std::atomic<QueuePosition> end_{0}, waited_{0};
    QueuePosition last_host_change_ = 0;
};

} // namespace cleat::inline CLEAT_ABI::detail
