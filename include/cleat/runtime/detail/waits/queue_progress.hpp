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

    /// Adds a piece that the driver has taken, and whose position `after` has given. Needs the queue's lock.
    void add(QueuePosition position) noexcept { end_ = position; }

    /// Notes that the latest piece may change these bytes of host memory. Null stands for all host memory, as for a
    /// piece that waits for something else. Needs the queue's lock.
    CLEAT_SETUP void note_host_change(const void* first = nullptr, std::size_t bytes = 0) noexcept {
        const auto address = reinterpret_cast<std::uintptr_t>(first);
        HostChange change{address, first ? address + bytes : UINTPTR_MAX, end_};
        HostChange* place = nullptr;
        for (HostChange& known : host_changes_)
            if ((known.begin == change.begin && known.end == change.end) || (!place && known.position <= waited_))
                place = &known;
        if (!place) { // one range then covers two, and all that lies between them
            place = host_changes_;
            change.begin = place->begin < change.begin ? place->begin : change.begin;
            change.end = place->end > change.end ? place->end : change.end;
        }
        *place = change;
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

    /// To call when `clFinish` has returned for this position, if the events of the pieces may not show their end.
    void note_finished(QueuePosition position) noexcept {
        for (QueuePosition known = finished_; known < position && !finished_.compare_exchange_weak(known, position);) {
        }
    }

    /// Whether `note_finished` has covered the piece that ends at this position, which is 0 if it is not known.
    [[nodiscard]] bool has_finished(QueuePosition position) const noexcept {
        return position != 0 && position <= finished_;
    }

    /// Whether a piece that may change these bytes could be pending, if the queue is in order. Needs the queue's lock.
    [[nodiscard]] CLEAT_SETUP bool may_change_host(const void* first, std::size_t bytes) const noexcept {
        const auto address = reinterpret_cast<std::uintptr_t>(first);
        for (const HostChange& change : host_changes_)
            if (change.position > waited_ && change.begin < address + bytes && address < change.end)
                return true;
        return false;
    }

private:
    struct HostChange {
        std::uintptr_t begin = 0, end = 0;
        QueuePosition position = 0; ///< Where the latest piece that may change the range ends.
    };

    std::atomic<QueuePosition> end_{0}, waited_{0}, finished_{0};
    HostChange host_changes_[8];
};

} // namespace cleat::inline CLEAT_ABI::detail
