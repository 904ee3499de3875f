/// \file
/// How long a queue's waits have taken, and what follows from that for the next wait.
///
/// A driver's own wait cannot be interrupted, so the choice between that wait and polling comes before the wait starts.
/// On NVIDIA's driver polling needs an event, which turns a wait of 11 us into one of 16 us. Work is therefore polled
/// until it has proved to be short.
#pragma once

#include <cleat/core/config.hpp>

#include <chrono>
#include <cstdint>
#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

using Nanoseconds = std::chrono::nanoseconds;

/// What is known of the waits for one kind of work.
struct WaitRecord {
    static constexpr int fewest_polls = 8, most_polls = 64;

    std::uint64_t work = 0;        ///< A hash of the commands that were waited for.
    Nanoseconds last{};            ///< How long the latest wait took.
    int polls_left = fewest_polls; ///< After this many short waits in a row, the driver's own wait is used.

    /// A longer wait is followed by more polled ones, as their cost is then small beside it.
    constexpr void add(Nanoseconds waited) noexcept {
        constexpr Nanoseconds::rep long_wait = 1'000'000, per_poll = 250'000;
        last = waited;
        if (waited.count() < long_wait) {
            polls_left -= polls_left > 0 ? 1 : 0;
            return;
        }
        const Nanoseconds::rep polls = fewest_polls + waited.count() / per_poll;
        polls_left = polls < most_polls ? static_cast<int>(polls) : most_polls;
    }
};

/// A wait that polls does not sleep before this time. By default, a sleep on Windows can take 16 ms.
#ifdef _WIN32
inline constexpr Nanoseconds first_sleep{500'000'000};
#else
inline constexpr Nanoseconds first_sleep{250'000};
#endif

/// How long to sleep before the next poll. That is a 64th of the time so far and at most 2 ms, so the wait ends little
/// later than its command. Around the time at which the command is expected to end, it is zero.
constexpr Nanoseconds pause_after(Nanoseconds waited, Nanoseconds expected = {}) noexcept {
    constexpr Nanoseconds::rep longest = 2'000'000, oversleep = 200'000;
    const Nanoseconds::rep pause = waited.count() / 64 < longest ? waited.count() / 64 : longest;
    const Nanoseconds::rep left = expected.count() - waited.count();
    const bool is_near_end = left > -(pause + oversleep) && left < pause + oversleep;
    return Nanoseconds{waited < first_sleep || is_near_end ? 0 : pause};
}

/// The records of the latest kinds of work. It allocates nothing, so it cannot fail once the driver has a command.
class WaitHistory {
public:
    static constexpr std::size_t capacity = 64;

    /// Returns a copy of the work's record, which is new if the work is unknown.
    [[nodiscard]] WaitRecord find(std::uint64_t work) noexcept {
        const std::lock_guard lock{mutex_};
        return record_of(work);
    }

    void add(std::uint64_t work, Nanoseconds waited) noexcept {
        const std::lock_guard lock{mutex_};
        record_of(work).add(waited);
    }

private:
    /// A new record takes the place of the oldest.
    CLEAT_SETUP WaitRecord& record_of(std::uint64_t work) noexcept {
        for (WaitRecord& record : records_)
            if (record.work == work)
                return record;
        return records_[made_++ % capacity] = {work};
    }

    std::mutex mutex_;
    WaitRecord records_[capacity];
    std::size_t made_ = 0;
};

} // namespace cleat::inline CLEAT_ABI::detail
