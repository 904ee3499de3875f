/// \file
/// What a queue keeps alive until its commands are done.
#pragma once

#include <cleat/core/detail/exit_order.hpp>
#include <cleat/runtime/detail/drivers/quirks.hpp>
#include <cleat/runtime/detail/event_state.hpp>

#include <list>
#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

/// Holds things until an event of one queue ends. They are let go on the user's threads, at later commands and
/// waits, because their destructors may call the driver in ways that a callback must not.
class Timeline {
public:
    Process& process = detail::process();
    cl_command_queue queue = nullptr;
    bool finish_at_end = false; ///< Drivers can crash at exit with work in flight.
    Quirks quirks;

    Timeline() { ++process.queue_count; }
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;

    ~Timeline();

    /// Sends the queue's commands on, and returns the driver's code. Oclgrind runs those it has kept at the next wait.
    cl_int flush() const;

    /// Blocks until the queue's commands are done, and returns the driver's code.
    cl_int finish() const;

    [[nodiscard]] bool must_keep_events() const noexcept {
        return quirks.needs_events_kept && process.open_gates.load(std::memory_order_relaxed) != 0;
    }

    void hold(std::shared_ptr<EventState> event, std::shared_ptr<const void> thing);

    /// Lets go of what the oldest commands no longer need.
    void sweep() {
        if (holding_.load(std::memory_order_relaxed))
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
    std::atomic<bool> holding_{false};
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/timeline.ipp>
#endif
