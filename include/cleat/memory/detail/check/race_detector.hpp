/// \file
/// Warns of two queues that use the same bytes of a buffer with nothing to order them.
///
/// A checked launch has ended when it returns, so under `CLEAT_CHECK` such a race would otherwise never show. It is a
/// warning and not an error, as a kernel need not touch every element that its parameter allows.
#pragma once

#include <cleat/runtime/detail/command.hpp>
#include <cleat/runtime/detail/observers/launch_order.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// What one command may do to a root buffer.
struct BufferAccess {
    Span bytes{};
    bool writes = false;
    bool is_launch = false;
    std::string subject{};

    /// Two kernels that may both write often cooperate, through atomics or by keeping to their own elements.
    [[nodiscard]] bool conflicts_with(const BufferAccess& other) const noexcept {
        return bytes.begin < other.bytes.end && other.bytes.begin < bytes.end &&
               (is_launch && other.is_launch ? writes != other.writes : writes || other.writes);
    }
};

/// One for each root buffer. It stays silent wherever it cannot be sure that two commands are unordered.
class RaceDetector {
public:
    /// For a buffer whose owner keeps its uses in order.
    void turn_off() noexcept { is_off_ = true; }

    /// Warns, once for the buffer, if the access conflicts with one that another queue may still be making.
    CLEAT_SETUP void note(const Command& command, const BufferAccess& access) {
        if (is_off_ || access.bytes.size() == 0 || !has_known_order(command))
            return;
        const std::string earlier = record(command.state(), access);
        if (!earlier.empty() && !is_off_.exchange(true))
            log(LogLevel::warn, {"a race between two queues: no event or wait puts ", access.subject, " after ",
                                 earlier, ", and one of them may write memory that the other uses"});
    }

private:
    struct Entry {
        BufferAccess access;
        std::shared_ptr<std::atomic<std::size_t>> sync_points; ///< Those of the command's queue.
        std::size_t count = 0;                                 ///< Their count when the command was enqueued.
    };

    /// With a user event or a raw handle, the program can order commands in ways that cleat does not see.
    CLEAT_SETUP static bool has_known_order(const Command& command) {
        const QueueState& queue = command.state();
        for (const EventPtr& wait : command.waits())
            if (wait->is_foreign)
                return false;
        return queue.sync_points && queue.sees_all_commands() && !queue.user_events->has_pending() &&
               !queue.launch_order->may_wait_for_host();
    }

    /// Returns the subject of an access that conflicts, or nothing.
    CLEAT_SETUP std::string record(const QueueState& queue, const BufferAccess& access) {
        const std::lock_guard lock{mutex_};
        for (const Entry& entry : entries_)
            if (entry.access.conflicts_with(access) && entry.sync_points != queue.sync_points &&
                *entry.sync_points == entry.count)
                return entry.access.subject;
        if (!queue.options.synchronous)
            entries_[recorded_++ % most_entries] = {access, queue.sync_points, *queue.sync_points};
        return {};
    }

    std::atomic<bool> is_off_{false};
    std::mutex mutex_;
    static constexpr std::size_t most_entries = 8;
    Entry entries_[most_entries]; ///< The latest accesses.
    std::size_t recorded_ = 0;
};

} // namespace cleat::inline CLEAT_ABI::detail
