#pragma once

#include <cleat/runtime/detail/exclusive_scope.hpp>

#include <algorithm>
#include <exception>

namespace cleat::inline CLEAT_ABI::detail {

/// Waits for every command before it throws, as the caller may then free their host memory.
CLEAT_SETUP inline void do_deferred(QueueState& queue, const DeferredWork& work) {
    if (work.waits.empty() && work.transfer.empty())
        return queue.collect_finished();
    const cl_int finished = work.transfer.empty() ? CL_SUCCESS : queue.finish();
    const DeferredWait* failed = nullptr;
    for (const DeferredWait& wait : work.waits)
        if (await(*wait.event) != CL_SUCCESS && !failed && !wait.failure.empty())
            failed = &wait;
    queue.after_wait(work.report);
    if (finished != CL_SUCCESS)
        fail(finished, {"cannot ", work.transfer});
    if (failed) {
        mark_seen(*failed->event);
        fail(failed->event->failure, {failed->failure});
    }
}

CLEAT_INLINE void ExclusiveScope::defer(DeferredWork&& work) const noexcept {
    DeferredWork& all = queue_->deferred;
    all.is_due = true;
    all.waits.splice(all.waits.end(), work.waits);
    all.transfer = work.transfer.empty() ? all.transfer : work.transfer;
    all.report = (std::max)(all.report, work.report);
    all.exceptions = std::uncaught_exceptions();
}

CLEAT_INLINE void ExclusiveScope::add(Verdict verdict) const {
    EventPtr& group = queue_->deferred.verdict_group;
    verdict.group = group = group ? group : verdict.event;
    defer({});
    queue_->errors.add(std::move(verdict));
}

CLEAT_INLINE void await_verdicts(QueueState& queue) {
    DeferredWork work{.report = Report::verdicts};
    if (queue.process.may_block())
        for (EventPtr& event : queue.errors.awaiting_verdict())
            work.waits.push_back({std::move(event)});
    ExclusiveScope{queue}.defer(std::move(work));
}

CLEAT_INLINE void ExclusiveScope::unlock_and_wait(QueueState& queue) {
    DeferredWork work = std::exchange(queue.deferred, {});
    queue.mutex.unlock();
    if (std::uncaught_exceptions() <= work.exceptions)
        return do_deferred(queue, work);
    try {
        work.report = Report::nothing;
        do_deferred(queue, work);
    } catch (const std::exception& error) {
        log(LogLevel::warn, {error.what()});
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
