/// \file
/// What user events ask of whoever enqueues.
#pragma once

#include <cleat/runtime/detail/label.hpp>
#include <cleat/runtime/detail/wait_list.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The time in which one piece of a command is enqueued. No user event fails meanwhile, so nothing in it may block.
class Turn {
public:
    Turn() = default;
    Turn(QueueState& queue, const std::vector<Event>& waits);

    /// Whether it holds a lock.
    explicit operator bool() const noexcept { return order_ || gates_; }

    /// Whether a user event may cancel the piece, which then needs an event for `note`.
    [[nodiscard]] bool is_watched() const noexcept { return backlog_ != nullptr; }

    /// An earlier command of the queue that was cancelled, and that the user has not seen; otherwise empty.
    [[nodiscard]] Event loss() const;

    /// What the `sequence` that the piece is in waits for, if that may be cancelled. Not every driver cancels what
    /// merely
    /// follows a barrier, so the piece must wait for it too.
    [[nodiscard]] std::vector<Event> enclosing() const;

    /// Makes that sequence fail with this event, as a piece of it is left out.
    void abandon_sequence(const Event& obstacle) const;

    /// Enqueues a barrier for all earlier commands.
    void fence() const;

    /// Enqueues a barrier for these events, and returns its own event.
    [[nodiscard]] cl_event barrier(const std::vector<Event>& waits) const;

    struct Role {
        bool follows_all = false; ///< It may wait for all earlier commands, as any marker does on PoCL 3.1.
        bool bars = false;        ///< Later commands wait for it.
        bool is_async = false;
        Label label{}; ///< With no category, its loss is not reported.
    };

    void note(const std::shared_ptr<EventState>& piece, const std::vector<Event>& waits, const Role& role) const;

private:
    void watch();

    QueueState* queue_ = nullptr;
    Backlog* backlog_ = nullptr;
    /// Where the driver `needs_events_kept`, no command without an event may slip in behind a gate.
    std::unique_lock<std::recursive_mutex> order_;
    std::unique_lock<std::recursive_mutex> gates_;
};

/// Given an event that has failed already, drivers hang or run the command as if it had not. So they never get one.
Event first_failed(const std::vector<Event>& events);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/turn.ipp>
#endif
