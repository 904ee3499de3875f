#pragma once

#include <cleat/runtime/detail/backlog.hpp>
#include <cleat/runtime/detail/callback.hpp>
#include <cleat/runtime/detail/parked_queues.hpp>
#include <cleat/runtime/detail/timeline.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Timeline::~Timeline() {
    --process.queue_count;
    if (!queue || process.forked)
        return;
    try {
        if (quirks.release_blocks)
            may_finish() ? ParkedQueues::release_drained() : ParkedQueues::park(queue, *gates);
        if ((owned || !held_.empty()) && !(may_finish() && finish() == CL_SUCCESS)) {
            flush();
            for (Held& entry : held_)
                if (call_when_done(*entry.event, [entry](cl_int) {}) != CL_SUCCESS && !process.inside_callback())
                    wait(entry);
        }
        if (backlog) {
            const std::lock_guard lock{gates->mutex};
            backlog->sweep();
            backlog->losses().report();
        }
        gates->inspections.report(queue);
    } catch (const std::exception& error) {
        log(LogLevel::warn, {error.what()});
    }
    if (backlog) {
        const std::lock_guard lock{gates->mutex};
        backlog->queue = nullptr;
        backlog->busy = nullptr;
        if (backlog->is_empty())
            gates->backlogs.remove(backlog);
    }
}

CLEAT_INLINE bool Timeline::is_gated() const {
    if (gates->open == 0)
        return false;
    const std::lock_guard lock{gates->mutex};
    return !owned || gates->escaped != 0 || (backlog && any_open(backlog->ahead));
}

CLEAT_INLINE bool Timeline::has_loss() const {
    if (!has_backlog)
        return false;
    const std::lock_guard lock{gates->mutex};
    return backlog->losses().first_unseen() != nullptr;
}

CLEAT_INLINE void Timeline::report_loss() const {
    if (!has_backlog)
        return;
    const std::lock_guard lock{gates->mutex};
    backlog->losses().report();
}

CLEAT_INLINE cl_int Timeline::flush() const {
    check_not_forked(process);
    return quirks.flush_blocks && is_gated() ? CL_SUCCESS : api::clFlush(queue);
}

CLEAT_INLINE cl_int Timeline::finish() const {
    check_not_forked(process);
    const cl_int code =
        quirks.finish_needs_marker ? api::clEnqueueMarkerWithWaitList(queue, 0, nullptr, nullptr) : CL_SUCCESS;
    return code == CL_SUCCESS ? api::clFinish(queue) : code;
}

CLEAT_INLINE void Timeline::hold(std::shared_ptr<EventState> event, std::shared_ptr<const void> thing) {
    const std::lock_guard lock{mutex_};
    held_.push_back({std::move(event), std::move(thing)});
    holding_.store(true, std::memory_order_relaxed);
}

CLEAT_INLINE void Timeline::wait(const Held& entry) {
    cl_event raw = entry.event->handle.get();
    api::clWaitForEvents(1, &raw);
}

CLEAT_INLINE void Timeline::sweep_held() {
    if (process.inside_callback())
        return;
    if (has_backlog) {
        const std::lock_guard lock{gates->mutex};
        backlog->sweep();
    }
    std::list<Held> done;
    {
        const std::lock_guard lock{mutex_};
        // Out of order, it looks past a pending command as often as that stays linear.
        const bool whole = !in_order && ++credit_ >= survivors_;
        for (auto entry = held_.begin(); entry != held_.end();) {
            const auto status = try_query<cl_int>(entry->event->handle.get(), CL_EVENT_COMMAND_EXECUTION_STATUS);
            if (status.value_or(CL_QUEUED) <= CL_COMPLETE)
                done.splice(done.end(), held_, entry++);
            else if (whole)
                ++entry;
            else
                break;
        }
        if (whole) {
            credit_ = 0;
            survivors_ = held_.size();
        }
        holding_.store(!held_.empty(), std::memory_order_relaxed);
    }
    for (const Held& entry : done) // polling alone synchronises nothing
        wait(entry);
}

} // namespace cleat::inline CLEAT_ABI::detail
