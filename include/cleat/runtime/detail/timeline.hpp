/// \file
/// What a queue keeps alive until its commands are done.
#pragma once

#include <cleat/core/detail/process/exit_order.hpp>
#include <cleat/runtime/detail/drivers/quirks.hpp>
#include <cleat/runtime/detail/gates.hpp>

#include <list>
#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

/// Holds things until an event of one queue ends. They are let go on the user's threads, at later commands and
/// waits, because their destructors may call the driver in ways that a callback must not.
class Timeline {
public:
    Process& process = detail::process();
    cl_command_queue queue = nullptr;
    bool owned = false; ///< cleat made the queue, and finishes it: drivers can crash at exit with work in flight.
    bool in_order = true;
    Quirks quirks;
    std::shared_ptr<Gates> gates;
    std::shared_ptr<Backlog> backlog; ///< Under the lock of the gates. Null until one is ahead.
    std::atomic<bool> has_backlog{false};
    std::recursive_mutex order;       ///< See `Turn`.
    std::atomic<unsigned> passing{0}; ///< 2 for each `Passage`, and 1 for a `QueueHold`.

    Timeline() { ++process.queue_count; }
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;

    ~Timeline();

    /// Sends the queue's commands on, and returns the driver's code. Oclgrind runs those it has kept at the next wait.
    cl_int flush() const;

    /// Blocks until the queue's commands are done, and returns the driver's code.
    cl_int finish() const;

    /// Whether a user event may bear on its next command.
    [[nodiscard]] bool minds_gates() const noexcept {
        return gates->open.load(std::memory_order_relaxed) != 0 || has_backlog.load(std::memory_order_relaxed);
    }

    /// Whether a user event that is not yet set may be ahead of one of its commands.
    [[nodiscard]] bool is_gated() const;

    /// Whether `finish` is sure to end, and this thread may block.
    [[nodiscard]] bool may_finish() const { return process.may_block() && !is_gated(); }

    /// Whether a command was cancelled that its user has not seen.
    [[nodiscard]] bool has_loss() const;

    /// Throws if so, once.
    void report_loss() const;

    void hold(std::shared_ptr<EventState> event, std::shared_ptr<const void> thing);

    /// Lets go of what ended commands no longer need.
    void sweep() {
        if (holding_.load(std::memory_order_relaxed) || has_backlog.load(std::memory_order_relaxed))
            sweep_held();
    }

    /// To call after a wait for any of its commands.
    void waited() {
        note_wait();
        sweep();
    }

private:
    struct Held {
        std::shared_ptr<EventState> event;
        std::shared_ptr<const void> thing;
    };

    static void wait(const Held& entry);
    void sweep_held();

    std::mutex mutex_;
    std::list<Held> held_;
    std::size_t credit_ = 0, survivors_ = 0; ///< Sweeps since the last whole one, and what that left.
    std::atomic<bool> holding_{false};
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/timeline.ipp>
#endif
