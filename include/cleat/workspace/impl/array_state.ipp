#pragma once

#include <cleat/core/detail/scope_exit.hpp>
#include <cleat/memory/detail/buffer/transfer.hpp>
#include <cleat/memory/detail/check/buffer_check_state.hpp>
#include <cleat/runtime/detail/spare_queue.hpp>
#include <cleat/workspace/detail/array_state.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE ArrayState::ArrayState(const Queue& queue, std::size_t count, std::size_t element, void* data,
                                    std::shared_ptr<void> owner)
    : home{queue}, buffer{create_buffer(queue.context(), count, element, {})}, host{data}, element_{element},
      owner_{std::move(owner)} {
    if (buffer->check)
        buffer->check->races.turn_off();
}

CLEAT_INLINE ArrayState::~ArrayState() {
    try {
        if (owner_)
            return;
        if (!is_safe_to_open())
            fail(CL_INVALID_OPERATION,
                 {"it ended inside a callback, or a command that writes it is behind a UserEvent or a Semaphore"});
        try {
            open(Access::read_write, whole());
        } catch (const Error& error) { // after a cancelled command, the earlier results can still be fetched
            log(LogLevel::warn, {error.what()});
            open(Access::read_write, whole());
        }
    } catch (const std::exception& error) {
        log(LogLevel::warn, {"an Array's borrowed memory is left out of date: ", error.what()});
    }
}

CLEAT_INLINE void ArrayState::fill_device() {
    if (buffer->bytes == 0)
        return;
    const Async on = home.async();
    Command command{on};
    check_use(command, *buffer, "fill an Array");
    enqueue_fill(command, region(whole()), host);
    add_write({Internals::shared_state(home), command.event(), true, !command.will_run()});
    stale_ = Side::neither;
}

CLEAT_INLINE Span ArrayState::part(std::size_t offset, std::size_t count) const {
    if (const std::size_t size = buffer->bytes / element_; !fits(offset, count, size))
        fail(CL_INVALID_VALUE, {"a view of ", count, " elements at offset ", offset, " ends at ",
                                saturating_add(offset, count), ", past the ", size, " elements of the Array"});
    return {offset * element_, (offset + count) * element_};
}

CLEAT_INLINE void ArrayState::open(Access access, Span part) {
    constexpr std::size_t bytes_per_command = 64 << 10; // the bus moves about this much in the time of one command
    std::unique_lock lock{mutex_};
    for (;;) {
        while (is_transferring_)
            transferred_.wait(lock);
        const Event pending = pending_before_view(access);
        if (!pending)
            break;
        lock.unlock();
        await(Internals::state(pending));
        lock.lock();
    }
    if (stale_ == Side::host && can_read(access))
        download(part);
    if (can_write(access)) {
        if (part.size() == buffer->bytes ||
            (stale_ == Side::neither && edited_.size() > 16 + buffer->bytes / bytes_per_command))
            stale_ = Side::device;
        else if (stale_ != Side::device)
            add_span(edited_, part);
    }
    ++(can_write(access) ? edits_ : views_);
}

CLEAT_INLINE Event ArrayState::pending_before_view(Access access) {
    if (stale_ == Side::host && can_read(access)) {
        check_not_forked(process());
        review_writes();
        if (stale_ == Side::host && !writes_.empty())
            return writes_.back().event;
    }
    if (!can_write(access) || !upload_)
        return {};
    if (!has_ended(Internals::state(upload_)))
        return upload_;
    outcome_of(Internals::state(std::exchange(upload_, {})));
    return {};
}

CLEAT_INLINE const char* ArrayState::refusal(const Queue& queue, bool writes) const {
    if (Internals::state(queue).raw_context != buffer->raw_context)
        return of_another_context;
    if (edits_ != 0)
        return "an edit() of the Array is open: end its scope first";
    if (writes && views_ != 0)
        return "the Array may be written here, and a view() of it is open: end its scope first";
    return nullptr;
}

CLEAT_INLINE cl_int ArrayState::refusal_code(const Queue& queue) const {
    return Internals::state(queue).raw_context != buffer->raw_context ? CL_INVALID_CONTEXT : CL_INVALID_OPERATION;
}

CLEAT_INLINE std::vector<Event> ArrayState::acquire(const Queue& queue, bool writes, bool async) {
    std::unique_lock lock{mutex_};
    while (is_transferring_ && needs_upload())
        transferred_.wait(lock);
    if (!writes_.empty() && !writes_.back().precedes(queue))
        review_writes();
    // A write that has ended is no dependency any more, but its result may still be at fault.
    if (const auto writer = writer_.lock();
        writer && writer != Internals::shared_state(queue) && writer->errors.has_verdicts())
        Internals::state(queue).errors.inherit(writer->errors);
    if (needs_upload())
        upload(queue, async);
    return dependencies(queue, writes);
}

CLEAT_INLINE void ArrayState::record(const Queue& queue, Event event, bool writes) {
    const std::lock_guard lock{mutex_};
    const bool was_skipped = Internals::state(event).failure != CL_SUCCESS;
    Use use{Internals::shared_state(queue), std::move(event), false, was_skipped};
    if (writes) {
        add_write(std::move(use));
        stale_ = Side::host;
        fetched_.clear();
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

CLEAT_INLINE Region ArrayState::region(Span part) const { return {buffer, part.begin, part.size(), element_}; }

CLEAT_INLINE void ArrayState::review_writes() {
    cl_int failure = CL_SUCCESS;
    bool cancelled = true;
    const bool matters = stale_ != Side::device;
    // Each write depends on the write before it, so any failed writes are at the back.
    while (!writes_.empty() && has_ended(writes_.back().state())) {
        const Use use = std::move(writes_.back());
        writes_.pop_back();
        const cl_int code = process().may_block() ? outcome_of(use.state()) : status_of(use.state());
        if (code == CL_SUCCESS) {
            writes_.clear();
            break;
        }
        const bool ran =
            !use.was_skipped && !(use.may_be_cancelled() && Internals::state(home).user_events->has_failed());
        if ((use.copies_host && use.parts.empty()) || ran)
            stale_ = Side::device;
        for (const Span part : use.parts)
            add_span(edited_, part);
        if (ran || (!use.copies_host && !use.state().is_reported))
            failure = code;
        if (matters && !(use.was_skipped && use.copies_host))
            mark_seen(use.state());
        cancelled = cancelled && !ran;
    }
    if (failure != CL_SUCCESS && matters)
        fail(failure, {"a command that wrote this Array ",
                       cancelled ? "failed before it ran; the Array is as it was before that"
                                 : "failed; the Array is back at what its host copy last held"});
}

CLEAT_INLINE bool ArrayState::is_safe_to_open() {
    const std::lock_guard lock{mutex_};
    if (upload_ && !may_wait(Internals::state(upload_)))
        return false;
    return stale_ != Side::host ||
           (process().may_block() &&
            std::all_of(writes_.begin(), writes_.end(), [](const Use& use) { return may_wait(use.state()); }));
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
    }
    return events;
}

template <class Transfers>
void ArrayState::transfer_unlocked(const Transfers& transfers) {
    is_transferring_ = true;
    mutex_.unlock();
    const ScopeExit relock{[&] {
        mutex_.lock();
        is_transferring_ = false;
        transferred_.notify_all();
    }};
    transfers();
}

CLEAT_INLINE void ArrayState::upload(const Queue& queue, bool async) {
    const std::vector<Event> earlier = dependencies(queue, true);
    // An upload that depends on a pending user event reads from a snapshot, so that nothing has to wait for the host
    // memory to be free.
    const bool is_held_back =
        Internals::state(queue).is_held_back() || std::any_of(earlier.begin(), earlier.end(), [](const Event& event) {
            return any_pending(Internals::state(event).ahead);
        });
    const bool is_whole = stale_ == Side::device;
    const Spans parts = is_whole ? Spans{whole()} : edited_;
    const char* const bytes = static_cast<const char*>(host);
    const auto copy = is_held_back ? share<std::string>() : nullptr;
    if (copy)
        for (const Span part : parts)
            copy->append(bytes + part.begin, part.size());
    Command command{queue, async || copy ? CommandForm::async : CommandForm::plain};
    const auto write_parts = [&] {
        check_use(command, *buffer, "upload an Array");
        for (const Event& event : earlier)
            command.wait_for(event);
        std::size_t copied = 0;
        for (const Span part : parts) {
            enqueue_write(command, region(part), copy ? copy->data() + copied : bytes + part.begin);
            copied += part.size();
        }
    };
    if (!command.is_async()) {
        transfer_unlocked(write_parts);
        upload_.reset();
        writes_.clear();
        reads_.clear();
        writer_ = Internals::shared_state(queue);
    } else if (buffer->bytes != 0) {
        command.leave_waiting_to_caller();
        command.keep_alive(copy ? copy : owner_);
        write_parts();
        add_write(
            {Internals::shared_state(queue), command.event(), true, !command.will_run(), is_whole ? Spans{} : parts});
        upload_ = copy ? Event{} : writes_.back().event;
    }
    edited_.clear();
    if (is_whole)
        stale_ = Side::neither;
}

CLEAT_INLINE void ArrayState::download(Span part) {
    Spans missing;
    for (const Span unfetched : gaps_in(part, fetched_))
        for (const Span gap : gaps_in(unfetched, edited_))
            missing.push_back(gap);
    transfer_unlocked([&, weak_writer = writer_] {
        const auto writer = weak_writer.lock();
        const Queue queue = unblocked_queue(writer ? Internals::wrap<Queue>(writer) : home);
        Command command{queue};
        for (const Span gap : missing)
            enqueue_read(command, region(gap), static_cast<char*>(host) + gap.begin);
        if (writer) // the reads may have gone through another queue
            writer->errors.report_verdicts();
    });
    add_span(fetched_, part);
    if (fetched_.size() < 2 && gaps_in(whole(), fetched_).empty())
        stale_ = Side::neither;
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
