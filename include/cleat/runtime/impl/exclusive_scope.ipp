#pragma once

#include <cleat/core/detail/scope_exit.hpp>
#include <cleat/runtime/detail/exclusive_scope.hpp>
#include <cleat/runtime/detail/waits/host_wait.hpp>

#include <algorithm>
#include <exception>
#include <thread>

namespace cleat::inline CLEAT_ABI::detail {

/// Waits for every command before it throws, as the caller may then free their host memory.
CLEAT_SETUP inline void do_deferred(QueueState& queue, const DeferredWork& work) {
    if (work.waits.empty())
        return queue.collect_finished();
    const ScopeExit release{[&] { queue.errors.release_verdicts(); }};
    const DeferredWait* failed = nullptr;
    for (const DeferredWait& wait : work.waits)
        if (await(*wait.event) != CL_SUCCESS && !failed && !wait.failure.empty())
            failed = &wait;
    queue.after_wait(work.report);
    if (failed) {
        mark_seen(*failed->event);
        fail(failed->event->failure, {failed->failure});
    }
}

CLEAT_INLINE cl_int ExclusiveScope::end_with_blocking_call(DriverCall call, Wait wait) {
    QueueState& queue = *queue_;
    queue.in_blocking_call = true;
    const ScopeExit leave{[&] { queue.in_blocking_call = false; }};
    // The call must reach the driver before another thread's commands do, so such a thread stops any polling.
    HostWait host_wait{
        .position = queue.progress ? queue.progress->end() : 0, .queue = &queue, .stop = &queue.is_contended};
    end();
    return wait_on_host(queue.progress.get(), host_wait, [&] {
        const cl_int code = call({.queue = queue.handle.get(), .blocking = CL_TRUE});
        return code == CL_SUCCESS && wait == Wait::for_device && !queue.is_held_back() ? queue.finish_in_driver()
                                                                                       : code;
    });
}

/// The blocking call may not have reached the driver yet, and must not get between this thread's pieces. Only its
/// return shows that it has, but it may be waiting for this thread. So threads wait for a limited time, once in a
/// queue's life, and release the lock meanwhile.
CLEAT_INLINE void ExclusiveScope::wait_for_blocking_call(QueueState& queue) {
    using Clock = std::chrono::steady_clock;
    if (!queue.is_contended.exchange(true))
        queue.blocking_call_deadline = Clock::now() + std::chrono::milliseconds{50};
    while (queue.in_blocking_call && Clock::now() < queue.blocking_call_deadline) {
        queue.mutex.unlock();
        std::this_thread::sleep_for(std::chrono::microseconds{100});
        queue.mutex.lock();
    }
}

CLEAT_INLINE void ExclusiveScope::defer(DeferredWork&& work) const noexcept {
    DeferredWork& all = queue_->deferred;
    all.is_due = true;
    all.waits.splice(all.waits.end(), work.waits);
    all.report = (std::max)(all.report, work.report);
    all.exceptions = std::uncaught_exceptions();
}

CLEAT_INLINE void ExclusiveScope::add(Verdict verdict) const {
    EventPtr& group = queue_->deferred.verdict_group;
    verdict.group = group = group ? group : verdict.event;
    collect_finished_later();
    queue_->errors.add(std::move(verdict));
}

CLEAT_INLINE void ExclusiveScope::add_unmarked(std::function<void()> judge) const {
    constexpr std::size_t most_unmarked = 64;
    if (queue_->errors.add_unmarked(std::move(judge)) >= most_unmarked || !queue_->is_ordinary())
        queue_->mark_verdicts();
}

CLEAT_INLINE void settle_unmarked(QueueState& queue, std::size_t count) {
    if (!queue.errors.drop_passed(count)) {
        const ExclusiveScope scope{queue};
        queue.mark_verdicts();
    }
    // Another thread may have marked a verdict too, and a marker ends later than the verdict's command.
    for (const EventPtr& event : queue.errors.awaiting_verdict(count))
        await(*event);
}

CLEAT_INLINE void await_verdicts(QueueState& queue) {
    const ExclusiveScope scope{queue};
    queue.mark_verdicts();
    DeferredWork work{.report = Report::verdicts};
    if (queue.process.may_block())
        for (EventPtr& event : queue.errors.awaiting_verdict())
            work.waits.push_back({std::move(event)});
    scope.defer(std::move(work));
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
