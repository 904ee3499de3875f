#pragma once

#include <cleat/runtime/detail/user_events/tracker.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::shared_ptr<UserEventTracker> UserEventTracker::of(cl_context context) {
    return shared_by_context<UserEventTracker>(context, "user events");
}

CLEAT_INLINE bool UserEventTracker::may_hold_back(const TrackedQueue& queue) {
    if (ExternalWaits* const external = external_; external && external->may_hold_back(queue))
        return true;
    if (pending_ == 0)
        return false;
    const std::lock_guard lock{mutex_};
    return !queue.is_owned || exposed_ != 0 || any_pending(queue.ahead_);
}

CLEAT_INLINE bool UserEventTracker::may_hold_back(const EventState& event) const noexcept {
    if (ExternalWaits* const external = external_; external && external->may_hold_back(event))
        return true;
    return any_pending(event.ahead) || (event.is_foreign ? pending_ : exposed_) != 0;
}

CLEAT_INLINE bool UserEventTracker::hides_ends(const TrackedQueue& queue) const noexcept {
    ExternalWaits* const external = external_;
    return external && external->hides_ends(queue);
}

CLEAT_INLINE bool UserEventTracker::has_pending_ahead(const TrackedQueue& queue) {
    const std::lock_guard lock{mutex_};
    return any_pending(queue.ahead_);
}

CLEAT_INLINE void UserEventTracker::note_dependency(const TrackedQueue& queue, const EventState& event) const {
    if (ExternalWaits* const external = external_)
        external->note_dependency(queue, event);
}

CLEAT_INLINE cl_int UserEventTracker::enqueue(TrackedQueue& queue, CommandPiece& piece) {
    if (!must_track(queue) && !any_failed_)
        return piece.enqueue(queue.handle);
    const std::lock_guard lock{mutex_};
    return functions_->enqueue(*this, queue, piece);
}

CLEAT_INLINE void UserEventTracker::collect_cancelled(TrackedQueue& queue) {
    if (!queue.is_tracked_.load(std::memory_order_relaxed))
        return;
    const std::lock_guard lock{mutex_};
    if (queue.commands_)
        functions_->collect_cancelled(*queue.commands_);
}

CLEAT_INLINE void UserEventTracker::begin_sequence(TrackedQueue& queue, const EventPtr& first) {
    const std::lock_guard lock{mutex_};
    queue.sequences_.push_back({.event = first, .command = first});
    queue.is_tracked_ = true;
}

CLEAT_INLINE void UserEventTracker::end_sequence(TrackedQueue& queue) noexcept {
    const std::lock_guard lock{mutex_};
    auto innermost = std::prev(queue.sequences_.end());
    while (innermost->thread != current_thread())
        --innermost;
    queue.sequences_.erase(innermost);
    if (!queue.commands_)
        queue.is_tracked_ = !queue.sequences_.empty();
}

CLEAT_INLINE bool UserEventTracker::is_in_sequence(const TrackedQueue& queue) {
    const std::lock_guard lock{mutex_};
    for (const CancellablePiece& sequence : queue.sequences_)
        if (sequence.thread == current_thread())
            return true;
    return false;
}

CLEAT_INLINE void UserEventTracker::expose(const EventState& event) {
    const std::lock_guard lock{mutex_};
    for (const auto& user_event : event.ahead)
        expose(*user_event);
}

CLEAT_INLINE void UserEventTracker::expose(UserEventState& event) noexcept {
    if (event.is_pending() && !std::exchange(event.is_exposed, true))
        ++exposed_;
}

CLEAT_INLINE void UserEventTracker::forget(TrackedQueue& queue) noexcept {
    if (!queue.commands_)
        return;
    const std::lock_guard lock{mutex_};
    functions_->forget(*queue.commands_);
}

} // namespace cleat::inline CLEAT_ABI::detail
