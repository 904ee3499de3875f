/// \file
/// Runs the checked launches of a context one at a time.
///
/// Under `CLEAT_CHECK` a kernel works on copies of its buffers. If two launches overlapped, one would undo the other's
/// atomic updates. As none overlap, they can also share the memory of those copies.
#pragma once

#include <cleat/runtime/detail/callback.hpp>
#include <cleat/runtime/detail/signal.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// One for each `cl_context`. A launch takes its turn when nothing else holds it back, so no launch ever waits for one
/// that stands behind a user event.
class LaunchOrder {
public:
    Mutex mutex{LockLevel::check}; ///< Held while a checked launch is enqueued.

    /// Installs the order on a queue, with an observer that notes the foreign events which its commands wait for.
    CLEAT_SETUP static void install(QueueState& queue) {
        queue.launch_order = of(queue.raw_context);
        queue.sync_points = share<std::atomic<std::size_t>>(0U);
        queue.observers.push_back({nullptr, [](QueueState& own, const CommandPiece& piece) {
                                       for (const EventPtr& wait : piece.waits)
                                           if (wait->is_foreign)
                                               own.launch_order->note_waits_for_host(wait);
                                   }});
    }

    static std::shared_ptr<LaunchOrder> of(cl_context context) {
        return shared_by_context<LaunchOrder>(context, "launch order");
    }

    /// Notes a command that may not end until the host does something that cleat cannot see.
    CLEAT_SETUP void note_waits_for_host(const EventPtr& event) {
        if (event->owner) // the tracker knows of a user event
            return;
        const std::lock_guard lock{mutex};
        static_cast<void>(may_wait_for_host());
        waiting_for_host_.push_back(event);
    }

    /// Whether such a command has yet to end.
    [[nodiscard]] CLEAT_SETUP bool may_wait_for_host() {
        const std::lock_guard lock{mutex};
        while (!waiting_for_host_.empty() && has_ended(*waiting_for_host_.front()))
            waiting_for_host_.pop_front();
        return !waiting_for_host_.empty();
    }

    /// Whether a launch that is enqueued now must take its turn later. Needs the lock.
    [[nodiscard]] bool has_late_turns() const noexcept { return late_turns_ != 0; }

    /// Takes the next turn for the launch that ends with `done`, and returns the event of the launch before it.
    CLEAT_SETUP EventPtr take_turn(EventPtr done) {
        const std::lock_guard lock{last_mutex_};
        last_.swap(done);
        return done;
    }

    /// The launch that has the last turn so far. If there are late turns, another may take its place at any time.
    [[nodiscard]] CLEAT_SETUP EventPtr last() {
        const std::lock_guard lock{last_mutex_};
        return last_;
    }

    /// Takes a turn once `ready` is complete, and calls `start` when that turn has come. Needs the lock.
    /// If `ready` fails, the launch is cancelled, and `start` is called at once.
    CLEAT_SETUP static void take_turn_later(const std::shared_ptr<LaunchOrder>& order, const EventState& ready,
                                            const EventPtr& done, const EventPtr& signal) {
        const auto start = [signal](cl_int) { complete_signal(*signal); };
        const auto when_ready = [order, done, start](cl_int status) {
            const EventPtr before = status == CL_SUCCESS ? order->take_turn(done) : nullptr;
            --order->late_turns_;
            if (!before || !try_call_when_done(*before, start))
                start(status);
        };
        ++order->late_turns_;
        if (!try_call_when_done(ready, when_ready))
            when_ready(CL_SUCCESS);
    }

private:
    template <class Function>
    static bool try_call_when_done(const EventState& event, const Function& function) noexcept {
        try {
            return call_when_done(event, function) == CL_SUCCESS;
        } catch (const std::bad_alloc&) {
            return false;
        }
    }

    EventList waiting_for_host_;
    std::atomic<int> late_turns_{0};
    std::mutex last_mutex_; ///< Callbacks take this lock, so it is never held across a call of the driver.
    EventPtr last_;
};

} // namespace cleat::inline CLEAT_ABI::detail
