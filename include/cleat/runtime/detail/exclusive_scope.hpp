/// \file
/// Makes several pieces one command: no other thread's command gets between them.
#pragma once

#include <cleat/runtime/detail/queue_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Holds the queue's lock. Every piece is enqueued inside such a scope, and scopes may nest.
///
/// Nothing blocks inside a scope. A wait is put off until the outermost scope has released the lock, and then that
/// scope throws what the wait finds. While another exception unwinds, it leaves that among the queue's pending errors.
class ExclusiveScope {
public:
    CLEAT_HOT explicit ExclusiveScope(QueueState& queue) : queue_{&queue} {
        queue.mutex.lock();
        if (queue.in_blocking_call.load(std::memory_order_relaxed)) [[unlikely]]
            wait_for_blocking_call(queue);
        ++queue.scope_depth;
    }
    ExclusiveScope(const ExclusiveScope&) = delete;
    ExclusiveScope& operator=(const ExclusiveScope&) = delete;
    CLEAT_HOT ~ExclusiveScope() noexcept(false) { end(); }

    /// Ends the scope before its destructor does.
    CLEAT_HOT void end() {
        QueueState* const queue = std::exchange(queue_, nullptr);
        if (!queue)
            return;
        if (--queue->scope_depth == 0 && queue->deferred.is_due) [[unlikely]]
            unlock_and_wait(*queue);
        else
            queue->mutex.unlock();
    }

    /// Whether the scope may end with a blocking call: it is the outermost one, threads do not compete for the queue,
    /// and the driver runs such a call in its turn.
    [[nodiscard]] bool may_make_blocking_call() const noexcept {
        return queue_->scope_depth == 1 && !queue_->is_contended && !queue_->deferred.is_due &&
               !queue_->quirks.copies_blocking_writes && !queue_->quirks.transfers_return_early;
    }

    /// Ends the scope, makes the driver's blocking call for a transfer, and returns the driver's code. On NVIDIA's
    /// driver such a call takes a third of the time of a call that does not block and a wait.
    [[nodiscard]] cl_int end_with_blocking_call(DriverCall call, Wait wait);

    /// Adds to what is done after the scope. It allocates nothing, so it cannot fail once the driver has the command.
    void defer(DeferredWork&& work) const noexcept;

    /// Has the queue release what its finished commands kept alive, after the scope.
    void collect_finished_later() const noexcept { defer({}); }

    /// Adds a verdict to the queue's pending errors. The pieces of one scope report only their first failure.
    void add(Verdict verdict) const;
    /// Adds the verdict on the plain commands just enqueued, which have no event. The queue must be in order.
    void add_unmarked(std::function<void()> judge) const;

private:
    static void unlock_and_wait(QueueState& queue);
    static void wait_for_blocking_call(QueueState& queue);

    QueueState* queue_;
};

/// Waits for the queue's commands whose verdicts are outstanding, and throws the first failure.
void await_verdicts(QueueState& queue);

/// To call once the queue has finished the commands of its first `count` verdicts, if any of them was unmarked before
/// that wait. Afterwards, `report_verdicts` finds their failures.
void settle_unmarked(QueueState& queue, std::size_t count);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/exclusive_scope.ipp>
#endif
