#pragma once

#include <cleat/runtime/detail/callback.hpp>
#include <cleat/runtime/detail/timeline.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Timeline::~Timeline() {
    --process.queue_count;
    if (!queue || process.forked || (!finish_at_end && held_.empty()))
        return;
    try {
        if (process.may_block() && finish() == CL_SUCCESS)
            return;
        flush();
        for (Held& entry : held_)
            if (call_when_done(entry.event->handle.get(), [entry](cl_int) {}) != CL_SUCCESS &&
                !process.inside_callback())
                wait(entry);
    } catch (const std::exception& error) {
        log(LogLevel::warn, {error.what()});
    }
}

CLEAT_INLINE cl_int Timeline::flush() const {
    check_not_forked(process);
    return quirks.flush_blocks && process.open_gates != 0 ? CL_SUCCESS : api::clFlush(queue);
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
    std::list<Held> done;
    {
        const std::lock_guard lock{mutex_};
        while (!held_.empty() && try_query<cl_int>(held_.front().event->handle.get(), CL_EVENT_COMMAND_EXECUTION_STATUS)
                                         .value_or(CL_QUEUED) <= CL_COMPLETE)
            done.splice(done.end(), held_, held_.begin());
        holding_.store(!held_.empty(), std::memory_order_relaxed);
    }
    for (const Held& entry : done) // polling alone synchronises nothing
        wait(entry);
}

} // namespace cleat::inline CLEAT_ABI::detail
