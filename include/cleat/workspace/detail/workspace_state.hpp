/// \file
/// What a workspace holds.
#pragma once

#include <cleat/program/kernel.hpp>

#include <exception>
#include <list>

namespace cleat::inline CLEAT_ABI::detail {

/// Flushes every queue, so that all devices start before any is waited for, and then calls `finish` on every queue.
/// Carries on after a failure, and throws the first failure at the end.
inline void finish_all(const std::vector<Queue>& queues, void (*finish)(const Queue&)) {
    std::exception_ptr failure;
    for (const bool flushed : {false, true}) {
        for (const Queue& queue : queues) {
            try {
                if (flushed)
                    finish(queue);
                else
                    queue.flush();
            } catch (const Error&) {
                if (!failure)
                    failure = std::current_exception();
            }
        }
    }
    if (failure)
        std::rethrow_exception(failure);
}

struct WorkspaceState {
    Context context;
    std::vector<Queue> queues;
    std::mutex mutex;
    std::list<Kernel> kernels; ///< Guarded by `mutex`. No two kernels share a name.

    /// Waits for the queues, because a queue itself waits only when its last copy is destroyed, and the user may hold
    /// a copy. A cancelled command is not reported here, so that such a copy can still report it.
    CLEAT_SETUP ~WorkspaceState() {
        try {
            if (process().forked)
                return;
            finish_all(queues, [](const Queue& queue) {
                if (const QueueState& own = Internals::state(queue); own.may_finish())
                    check(own.finish(), "finish a queue");
            });
        } catch (const std::exception& error) {
            log(LogLevel::warn, {error.what()});
        }
    }

    /// Returns the kernel of this name, or null. The caller holds `mutex`.
    [[nodiscard]] Kernel* find(std::string_view name) {
        for (Kernel& kernel : kernels)
            if (Internals::state(kernel).signature.name == name)
                return &kernel;
        return nullptr;
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
