// Brings the device copy of an array up to date.
#pragma once

#include <cleat/memory/detail/buffer/transfer.hpp>
#include <cleat/workspace/detail/array_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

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

CLEAT_INLINE void ArrayState::check_context(const Queue& queue) const {
    if (Internals::state(queue).raw_context != buffer->raw_context)
        fail_action(CL_INVALID_CONTEXT, "prefetch an Array", buffer->record.get(), {of_another_context});
}

CLEAT_INLINE std::vector<Event> ArrayState::acquire(const Queue& queue, bool writes, bool async) {
    std::unique_lock lock{mutex_};
    if (!edited_.empty())
        wait_for_transfer(lock);
    if (!writes_.empty() && !writes_.back().precedes(queue))
        review_writes();
    // A write that has ended is no dependency any more, but its result may still be at fault.
    if (const auto writer = writer_.lock();
        writer && writer != Internals::shared_state(queue) && writer->errors.has_verdicts())
        Internals::state(queue).errors.inherit(writer->errors);
    if (!edited_.empty()) // the review may have undone an upload
        wait_for_transfer(lock);
    if (!edited_.empty())
        upload(queue, async);
    return dependencies(queue, writes);
}

CLEAT_INLINE void ArrayState::upload(const Queue& queue, bool async) {
    const std::vector<Event> earlier = dependencies(queue, true);
    const bool must_not_wait = is_held_back(queue, earlier);
    // An upload that depends on a pending user event reads from a snapshot, so that no edit has to wait for it.
    const auto snapshot = must_not_wait && !has_one_copy_ ? share<std::string>() : nullptr;
    const Spans parts = edited_;
    for (const Span part : parts)
        if (const char* const first = host_.for_reading(part); snapshot)
            snapshot->append(first, part.size());

    Command command{queue, async || must_not_wait ? CommandForm::async : CommandForm::plain};
    Event done;
    {
        const Unlocked unlocked{*this};
        check_use(command, *buffer, "upload an Array");
        for (const Event& event : earlier)
            command.wait_for(event);
        if (command.is_async())
            command.keep_alive(snapshot ? snapshot : host_.owner());
        std::size_t copied = 0;
        for (const Span part : parts) {
            enqueue_write(command, region(part), snapshot ? snapshot->data() + copied : host_.data() + part.begin);
            copied += part.size();
        }
        done = command.is_async() ? command.event() : Event{};
    }
    if (done) {
        add_write({Internals::shared_state(queue), done, !command.will_run(), parts});
    } else {
        writes_.clear();
        reads_.clear();
        writer_ = Internals::shared_state(queue);
    }
    upload_ = snapshot ? Event{} : done;
    edited_.clear();
}

} // namespace cleat::inline CLEAT_ABI::detail
