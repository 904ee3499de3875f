/// \file
/// Releases a queue's lock for a while, inside any `ExclusiveScope`s that this thread has open.
#pragma once

#include <cleat/runtime/detail/exclusive_scope.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Other threads' commands may get between the pieces of the open scopes meanwhile. So this is only for a command that
/// would otherwise fail. The thread must hold no lock that comes after the queue's.
class SuspendedScope {
public:
    /// Whether this thread is inside a scope on the queue.
    [[nodiscard]] static bool is_open(QueueState& queue) {
        const auto lock = queue.mutex.lock_if_free();
        return lock && queue.scope_depth != 0;
    }

    /// Does nothing for a null queue. Any other queue must have a scope that `is_open`.
    CLEAT_SETUP explicit SuspendedScope(QueueState* queue) noexcept : queue_{queue} {
        if (!queue)
            return;
        depth_ = std::exchange(queue->scope_depth, 0);
        deferred_ = std::exchange(queue->deferred, {});
        for (int level = 0; level < depth_; ++level)
            queue->mutex.unlock();
    }
    SuspendedScope(const SuspendedScope&) = delete;
    SuspendedScope& operator=(const SuspendedScope&) = delete;

    CLEAT_SETUP ~SuspendedScope() {
        if (!queue_)
            return;
        const ExclusiveScope inner{*queue_}; // waits for another thread's blocking call
        for (int level = 0; level < depth_; ++level)
            queue_->mutex.lock();
        queue_->scope_depth += depth_;
        queue_->deferred = std::move(deferred_);
    }

private:
    QueueState* queue_;
    int depth_ = 0;
    DeferredWork deferred_;
};

} // namespace cleat::inline CLEAT_ABI::detail
