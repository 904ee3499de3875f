// Brings the host copy of an array up to date.
#pragma once

#include <cleat/memory/detail/buffer/transfer.hpp>
#include <cleat/runtime/detail/spare_queue.hpp>
#include <cleat/workspace/detail/array_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void ArrayState::open(Access access, Span part) {
    std::unique_lock lock{mutex_};
    for (;;) {
        wait_for_transfer(lock);
        const Event pending = pending_before_view(access, part);
        if (!pending)
            break;
        lock.unlock();
        await(Internals::state(pending));
        lock.lock();
    }
    if (can_read(access)) {
        download(part);
        host_.for_reading(part);
    } else {
        static_cast<void>(host_.for_writing(part));
        host_.note_written(part);
    }
    if (can_write(access))
        note_edit(part);
    ++(can_write(access) ? edits_ : views_);
}

CLEAT_INLINE void ArrayState::note_edit(Span part) {
    constexpr std::size_t bytes_per_command = 64 << 10; // the bus moves about this much in the time of one command
    const bool is_scattered = edited_.size() > 16 + buffer->bytes / bytes_per_command;
    add_span(on_host_, part);
    add_span(edited_, is_scattered && covers(on_host_, whole()) ? whole() : part);
}

CLEAT_INLINE Event ArrayState::pending_before_view(Access access, Span part) {
    const bool changes_device_memory = has_one_copy_ && can_write(access);
    const auto needs_writes = [&] { return changes_device_memory || (can_read(access) && !covers(on_host_, part)); };
    if (!prefetches_.empty() || needs_writes()) {
        check_not_forked(process());
        if (Event pending = first_pending(prefetches_))
            return pending;
        review_writes();
        accept_prefetches();
        if (needs_writes() && !writes_.empty())
            return writes_.back().event;
    }
    if (changes_device_memory) {
        if (Event pending = first_pending(reads_))
            return pending;
        for (; !reads_.empty(); reads_.pop_front())
            outcome_of(reads_.front().state());
    }
    if (!can_write(access) || !upload_)
        return {};
    if (!has_ended(Internals::state(upload_)))
        return upload_;
    outcome_of(Internals::state(std::exchange(upload_, {})));
    return {};
}

CLEAT_INLINE bool ArrayState::is_safe_to_edit() {
    const std::lock_guard lock{mutex_};
    const auto may_wait_for_all = [](const std::list<Use>& uses) {
        bool may = process().may_block();
        for (const Use& use : uses)
            may = may && may_wait(use.state());
        return may;
    };
    if (upload_ && !may_wait(Internals::state(upload_)))
        return false;
    if (has_one_copy_)
        return may_wait_for_all(writes_) && may_wait_for_all(reads_);
    return (covers(on_host_, whole()) && prefetches_.empty()) || may_wait_for_all(writes_);
}

CLEAT_INLINE void ArrayState::download(Span part) {
    const Spans missing = gaps_in(part, on_host_);
    if (missing.empty())
        return;
    char* const first = host_.for_writing(part);
    {
        const std::weak_ptr<QueueState> weak_writer = writer_;
        const Unlocked unlocked{*this};
        const auto writer = weak_writer.lock();
        const Queue queue = unblocked_queue(writer ? Internals::wrap<Queue>(writer) : home);
        Command command{queue};
        for (const Span gap : missing)
            enqueue_read(command, region(gap), first + (gap.begin - part.begin));
        if (writer) // the reads may have gone through another queue
            writer->errors.report_verdicts();
    }
    note_downloaded(missing);
}

CLEAT_INLINE void ArrayState::note_downloaded(const Spans& parts) {
    for (const Span part : parts) {
        host_.note_written(part);
        add_span(on_host_, part);
    }
}

CLEAT_INLINE Event ArrayState::prefetch(const Async& on, Span part) {
    const Queue& queue = on.queue();
    check_context(queue);
    Command command{on};
    std::unique_lock lock{mutex_};
    wait_for_transfer(lock);
    review_writes();
    prefetches_.remove_if([](const Use& old) { // its parts are stale again, or never arrived
        return has_ended(old.state()) && process().may_block() &&
               (outcome_of(old.state()) != CL_SUCCESS || old.parts.empty());
    });
    Spans coming = on_host_;
    std::vector<Event> earlier = dependencies(queue, false);
    for (const Use& old : prefetches_) {
        for (const Span fetched : old.parts)
            add_span(coming, fetched);
        if (!old.parts.empty())
            earlier.push_back(old.event);
    }
    // The array's end could not wait for a read that a user event holds back, and the memory may be gone by then.
    const bool must_skip = host_.is_borrowed() && (is_held_back(queue, earlier) || is_held_back(queue, on.events()));
    Spans missing = must_skip ? Spans{} : gaps_in(part, coming);
    char* const first = missing.empty() ? nullptr : host_.for_writing(part);

    std::list<Use> added{Use{Internals::shared_state(queue)}};
    // Whatever has been enqueued writes the host copy, so it is recorded even if a later piece throws.
    const ScopeExit record{[&] {
        added.front().event = Internals::wrap<Event>(command.last_piece());
        if (first && command.last_piece())
            prefetches_.splice(prefetches_.end(), added);
    }};
    const Unlocked unlocked{*this};
    for (const Event& event : earlier)
        command.wait_for(event);
    if (first)
        command.keep_alive(host_.owner());
    for (const Span gap : missing)
        enqueue_read(command, region(gap), first + (gap.begin - part.begin));
    Event done = command.event();
    check(Internals::state(queue).flush(), "flush a queue");
    if (command.will_run())
        added.front().parts.swap(missing);
    return done;
}

CLEAT_INLINE void ArrayState::accept_prefetches() {
    for (; !prefetches_.empty(); prefetches_.pop_front()) {
        const Use& ended = prefetches_.front();
        if (outcome_of(ended.state()) != CL_SUCCESS || ended.parts.empty())
            continue;
        if (const auto writer = writer_.lock())
            writer->errors.report_verdicts();
        note_downloaded(ended.parts);
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
