// The commands that use the device copy of an array, and the order between them.
#pragma once

#include <cleat/workspace/detail/array_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void ArrayState::record(const Queue& queue, Event event, bool writes) {
    const std::lock_guard lock{mutex_};
    const bool was_skipped = Internals::state(event).failure != CL_SUCCESS;
    Use use{Internals::shared_state(queue), std::move(event), was_skipped};
    if (writes) {
        add_write(std::move(use));
        on_host_ = edited_;
        forget_prefetched_parts();
        return;
    }
    if (was_skipped)
        return;
    if (!reads_.empty() && !use.may_be_cancelled() && reads_.back().precedes(queue))
        reads_.pop_back();
    if (reads_.size() >= prune_at_) { // prune only when the list has doubled, so that a long list stays cheap
        reads_.remove_if(
            [&](const Use& old) { return has_ended(old.state()) || (!use.may_be_cancelled() && old.precedes(queue)); });
        prune_at_ = 2 * reads_.size() + 4;
    }
    reads_.push_back(std::move(use));
}

CLEAT_INLINE void ArrayState::add_write(Use use) {
    if (!use.may_be_cancelled()) {
        writes_.clear();
        reads_.clear();
    }
    const auto succeeded = [](const Use& old) {
        return has_ended(old.state()) && process().may_block() && outcome_of(old.state()) == CL_SUCCESS;
    };
    while (!writes_.empty() && succeeded(writes_.front()))
        writes_.pop_front();
    writer_ = use.queue;
    writes_.push_back(std::move(use));
}

CLEAT_INLINE void ArrayState::record_unknown(const Queue& queue, bool writes) {
    std::unique_lock lock{mutex_};
    // This use replaces the earlier uses, and perhaps no command has waited for them, so its event must include them.
    const std::vector<Event> earlier = dependencies(queue, writes);
    lock.unlock();
    const Async after = queue.async(queue.marker(), earlier);
    record(queue, earlier.empty() ? after.events().front() : Command{after}.event(), writes);
}

CLEAT_INLINE void ArrayState::forget_prefetched_parts() noexcept {
    for (Use& fetch : prefetches_)
        fetch.parts.clear();
}

CLEAT_INLINE void ArrayState::review_writes() {
    cl_int failure = CL_SUCCESS;
    bool any_ran = false;
    const bool matters = !covers(edited_, whole());
    const bool can_restore = !has_one_copy_ && host_.has_all_values();
    // Each write depends on the write before it, so any failed writes are at the back.
    while (!writes_.empty() && has_ended(writes_.back().state())) {
        const Use use = std::move(writes_.back());
        writes_.pop_back();
        const cl_int code = process().may_block() ? outcome_of(use.state()) : status_of(use.state());
        if (code == CL_SUCCESS) {
            writes_.clear();
            break;
        }
        const bool copies_host = !use.parts.empty();
        const bool ran =
            !use.was_skipped && !(use.may_be_cancelled() && Internals::state(home).user_events->has_failed());
        for (const Span part : ran&& can_restore ? Spans{whole()} : use.parts) {
            add_span(on_host_, part);
            add_span(edited_, part);
        }
        forget_prefetched_parts();
        if (ran || (!copies_host && !use.state().is_reported))
            failure = code;
        if (matters && !(use.was_skipped && copies_host))
            mark_seen(use.state());
        any_ran = any_ran || ran;
    }
    if (failure != CL_SUCCESS && matters)
        fail(failure, {"a command that wrote this Array", quoted_name(buffer->record.get()),
                       !any_ran      ? " failed before it ran; the Array is as it was before that"
                       : can_restore ? " failed; the Array is back at what its host copy last held"
                                     : " failed; the Array has no whole copy on the host to go back to"});
}

CLEAT_INLINE std::vector<Event> ArrayState::dependencies(const Queue& queue, bool writes) {
    std::vector<Event> events;
    if (!writes_.empty() && !writes_.back().precedes(queue))
        events.push_back(writes_.back().event);
    if (writes) {
        reads_.remove_if([&](const Use& read) { return !read.precedes(queue) && has_ended(read.state()); });
        for (const Use& read : reads_)
            if (!read.precedes(queue))
                events.push_back(read.event);
        for (const Use& fetch : prefetches_)
            if (!fetch.precedes(queue) && !has_ended(fetch.state()))
                events.push_back(fetch.event);
    }
    return events;
}

CLEAT_INLINE Event ArrayState::first_pending(const std::list<Use>& uses) {
    for (const Use& use : uses)
        if (!has_ended(use.state()))
            return use.event;
    return {};
}

CLEAT_INLINE bool ArrayState::is_held_back(const Queue& queue, const std::vector<Event>& events) {
    const QueueState& on = Internals::state(queue);
    bool is_held = on.is_held_back();
    for (const Event& event : events)
        is_held = is_held || on.user_events->may_hold_back(Internals::state(event));
    return is_held;
}

CLEAT_INLINE ArrayUse::~ArrayUse() {
    try {
        if (queue_)
            array_->record_unknown(queue_, writes_);
    } catch (const std::exception& error) {
        log(LogLevel::warn, {error.what()});
    }
}

CLEAT_INLINE void ArrayUse::end(Event event) { array_->record(std::exchange(queue_, {}), std::move(event), writes_); }

} // namespace cleat::inline CLEAT_ABI::detail
