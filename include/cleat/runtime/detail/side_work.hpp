/// \file
/// Work that runs on a side queue or a thread, and takes the place of one command in the user's queue.
#pragma once

#include <cleat/runtime/detail/command.hpp>
#include <cleat/runtime/detail/signal.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The user's queue gets two links with nothing between them. The work waits for the first, and the second waits for
/// the work.
class SideWork {
public:
    CLEAT_SETUP explicit SideWork(Command& command) : scope_{command.state()}, command_{command} {
        QueueState& queue = command.state();
        const auto is_held_back = [&](const EventPtr& wait) { return queue.user_events->may_hold_back(*wait); };
        if (queue.is_held_back() || queue.hides_ends() ||
            std::any_of(command.waits().begin(), command.waits().end(), is_held_back))
            return;
        command.enqueue_link();
        if (!command.will_run() || command.last_piece()->is_cancellable)
            return;
        check(queue.flush(), "flush a queue");
        start_ = command.last_piece();
    }

    /// What the work must wait for. It is null if a user event could cancel the work, which must then stay in the
    /// queue.
    [[nodiscard]] const EventPtr& start() const noexcept { return start_; }

    /// Makes the command end with the event of the work that `label` describes.
    CLEAT_SETUP void end_with(const EventPtr& done, const Label& label) const {
        try {
            command_.follow(done);
            command_.enqueue_link(label.subject());
        } catch (...) { // later commands must still not overtake the work
            cl_event raw = done->handle.get();
            api::clEnqueueBarrierWithWaitList(command_.state().handle.get(), 1, &raw, nullptr);
            throw;
        }
    }

private:
    ExclusiveScope scope_;
    Command& command_;
    EventPtr start_;
};

} // namespace cleat::inline CLEAT_ABI::detail
