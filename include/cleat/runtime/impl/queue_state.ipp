#pragma once

#include <cleat/core/detail/process/exit_order.hpp>
#include <cleat/runtime/detail/callback.hpp>
#include <cleat/runtime/detail/queue_state.hpp>
#include <cleat/runtime/detail/waits/host_wait.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::string describe(const QueueState& state) { return text({"Queue on ", state.device.name()}); }

CLEAT_INLINE RetainedObjects& orphaned_handles() {
    static auto* const handles = new RetainedObjects;
    return *handles;
}

/// For a queue that is destroyed while its commands may still be running.
CLEAT_SETUP inline void abandon(QueueState& queue) {
    std::list<Retained>& handles = queue.launched_kernels;
    if (queue.quirks.release_blocks && !queue.may_finish())
        handles.push_back(
            {{}, share_untyped<Handle<cl_command_queue>>(Handle<cl_command_queue>::retain(queue.handle.get()))});
    if (!queue.tracked.is_owned && queue.retained.is_empty() && handles.empty())
        return;
    const EventPtr last = handles.empty() ? nullptr : queue.enqueue_fence(CommandKind::marker, true);
    for (Retained& handle : handles)
        handle.event = last;
    orphaned_handles().add(std::move(handles));
    queue.flush();
    queue.retained.release_by_callbacks();
}

/// Logs every pending error of a queue that is being destroyed. Each report removes the error that it throws.
CLEAT_SETUP inline void log_pending_errors(PendingErrors& errors) {
    for (;;) {
        try {
            errors.report_cancelled();
            return errors.report_verdicts();
        } catch (const Error& error) {
            log(LogLevel::warn, {error.what()});
        }
    }
}

CLEAT_INLINE QueueState::~QueueState() {
    --process.queue_count;
    note_sync_point();
    if (!handle || process.forked)
        return;
    try {
        // Drivers can crash at exit with work in flight, so cleat finishes the queues that it has made.
        const bool must_finish = tracked.is_owned || !retained.is_empty() || errors.has_unmarked();
        mark_verdicts();
        orphaned_handles().release_finished(false);
        if (!must_finish || !may_finish() || finish() != CL_SUCCESS)
            abandon(*this);
        user_events->collect_cancelled(tracked);
        log_pending_errors(errors);
    } catch (const std::exception& error) {
        log(LogLevel::warn, {error.what()});
    }
    user_events->forget(tracked);
}

CLEAT_INLINE cl_int QueueState::flush() const {
    check_not_forked(process);
    return quirks.flush_blocks && is_held_back() ? CL_SUCCESS : api::clFlush(handle.get());
}

CLEAT_INLINE cl_int QueueState::finish() const {
    check_not_forked(process);
    HostWait wait{.position = progress ? progress->end() : 0, .queue = this};
    return wait_on_host(progress.get(), wait, [&] {
        // After polling, `clFinish` would also wait for what other threads have enqueued meanwhile.
        cl_event marker = wait.marker.get();
        if (marker && progress->end() != wait.position && raw_status(marker) == CL_COMPLETE &&
            api::clWaitForEvents(1, &marker) == CL_SUCCESS)
            return CL_SUCCESS;
        return finish_in_driver();
    });
}

CLEAT_INLINE cl_int QueueState::finish_in_driver() const {
    if (progress && hides_ends()) {
        const QueuePosition end = progress->end();
        const cl_int code = api::clFinish(handle.get());
        if (code == CL_SUCCESS)
            progress->note_finished(end);
        return code;
    }
    if (!quirks.finish_returns_early && !quirks.finish_locks_queue)
        return api::clFinish(handle.get());
    cl_event raw = nullptr;
    const cl_int enqueued = api::clEnqueueMarkerWithWaitList(handle.get(), 0, nullptr, &raw);
    const Handle marker{raw};
    const cl_int code = enqueued == CL_SUCCESS ? api::clWaitForEvents(1, &raw) : enqueued;
    return code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST ? CL_SUCCESS : code; // the tracker reports that
}

CLEAT_INLINE void QueueState::await_lagging_verdicts(std::size_t count) {
    if (quirks.statuses_lag)
        for (const EventPtr& event : errors.awaiting_verdict(count))
            await(*event);
}

CLEAT_INLINE void QueueState::mark_verdicts() {
    if (!errors.has_unmarked())
        return;
    const EventPtr marker = enqueue_fence(CommandKind::marker, true);
    if (progress) { // another thread's `finish` may have noted the kernel's position before the driver had the kernel
        marker->position = progress->after({CommandKind::marker});
        progress->add(marker->position);
    }
    errors.mark(*marker);
}

CLEAT_INLINE void QueueState::collect_finished() {
    if (!process.inside_callback())
        user_events->collect_cancelled(tracked);
    retained.release_finished(!options.out_of_order);
    release_postponed(process);
}

CLEAT_INLINE void QueueState::after_wait(Report report) {
    note_wait();
    if (report != Report::verdicts) // a wait for verdicts is not one that the user asked for
        note_sync_point();
    collect_finished();
    if (report == Report::all)
        errors.report_cancelled();
    if (report != Report::nothing)
        errors.report_verdicts();
}

CLEAT_INLINE EventPtr QueueState::new_event() const {
    EventPtr event = share<EventState>();
    event->context = raw_context;
    event->quirks = quirks;
    event->producer = self;
    event->sync_points = sync_points;
    event->progress = progress;
    event->before_await = quirks.events_await_semaphores ? user_events->before_await() : nullptr;
    event->verdicts_before = errors.verdict_count();
    return event;
}

CLEAT_INLINE void QueueState::prepare_dependency(const EventPtr& event) {
    if (event->context != raw_context)
        fail(CL_INVALID_CONTEXT, {"a command cannot wait for an event of another context: call wait() on it first"});
    flush_producer(*event, handle.get());
    user_events->note_dependency(tracked, *event);
    if (const auto other = event->producer.lock(); other && other.get() != this && other->errors.has_verdicts())
        errors.inherit(other->errors, event, !other->options.out_of_order);
}

CLEAT_INLINE cl_int QueueState::enqueue(CommandPiece& piece) {
    mark_verdicts();
    if (progress)
        piece.event->position = progress->after(piece.label);
    const cl_int code = user_events->enqueue(tracked, piece);
    if (!progress)
        return code;
    progress->add(piece.event->position);
    if (!piece.waits.empty())
        progress->note_host_change();
    else if (piece.label.wait == Wait::for_host)
        progress->note_host_change(piece.label.host, piece.label.amount);
    return code;
}

CLEAT_INLINE void QueueState::notify_observers(const CommandPiece& piece) noexcept {
    for (const Observer& observer : observers) {
        try {
            observer.on_enqueued(*this, piece);
        } catch (const std::exception& error) {
            log(LogLevel::warn, {"a command is not observed: ", error.what()});
        }
    }
}

CLEAT_INLINE cl_int QueueState::call_link(const Ticket& t) {
    if (!options.out_of_order)
        return enqueue_marker_or_barrier(t.wait_count == 0 ? CommandKind::marker : CommandKind::barrier, t);
    // Out of order, a marker may wait for all earlier commands, and a barrier holds back all later ones.
    constexpr cl_uint zero = 0;
    if (!link_target)
        link_target = create("create a buffer", api::clCreateBuffer, raw_context, cl_mem_flags{CL_MEM_READ_WRITE},
                             sizeof zero, nullptr);
    return api::clEnqueueFillBuffer(t.queue, link_target.get(), &zero, sizeof zero, 0, sizeof zero, t.wait_count,
                                    t.waits, t.event);
}

CLEAT_INLINE EventPtr QueueState::enqueue_fence(CommandKind kind, bool wants_event) {
    const auto call = [kind](const Ticket& t) { return enqueue_marker_or_barrier(kind, t); };
    CommandPiece piece{{kind}, call, CommandForm::internal, {}, wants_event ? new_event() : nullptr};
    detail::check(user_events->enqueue(tracked, piece),
                  kind == CommandKind::barrier ? "enqueue a barrier" : "enqueue a marker");
    return piece.event;
}

CLEAT_INLINE void flush_producer(const EventState& event, cl_command_queue except) {
    check_not_forked(process());
    const auto producer = event.producer.lock();
    cl_command_queue queue = producer ? producer->handle.get() : nullptr;
    // The queue of a finished command may be gone.
    if (event.is_foreign && query<CL_EVENT_COMMAND_EXECUTION_STATUS>(event.handle.get()) == CL_QUEUED)
        queue = query<CL_EVENT_COMMAND_QUEUE>(event.handle.get());
    if (!queue || queue == except)
        return;
    if (producer)
        producer->note_sync_point();
    check(producer ? producer->flush() : api::clFlush(queue), "flush the queue of an event");
}

CLEAT_INLINE cl_int await(EventState& event) {
    if (event.before_await)
        event.before_await(event);
    return await_event(event);
}

CLEAT_INLINE bool may_wait(EventState& event) {
    return process().may_block() && (has_ended(event) || !UserEventTracker::of(event.context)->may_hold_back(event));
}

} // namespace cleat::inline CLEAT_ABI::detail
