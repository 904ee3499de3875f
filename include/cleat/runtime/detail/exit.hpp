/// \file
/// Finishes the queues that are still open when the program ends.
///
/// A driver that is compiling or running a kernel crashes once its own statics are destroyed, and it makes those at any
/// time. Exit handlers run newest first, so the wait is registered again whenever the driver may have made more. A
/// watched thread that calls `exit` registers it once more, from a `thread_local` object: those end before any handler
/// runs. On Windows only the program's own handlers run early enough, so a DLL leaves its queues to those.
#pragma once

#include <cleat/core/detail/os/threads.hpp>
#include <cleat/core/detail/process/exit_order.hpp>
#include <cleat/core/detail/process/modules.hpp>
#include <cleat/runtime/detail/callback.hpp>
#include <cleat/runtime/detail/queue_state.hpp>

#include <cstdlib>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_SETUP inline void finish_each(const std::list<WeakEntry>& queues) noexcept {
    try {
        for (const WeakEntry& entry : queues) {
            const std::shared_ptr<void> alive = entry.object.lock();
            if (auto* const queue = static_cast<QueueState*>(alive.get()); queue && queue->may_finish()) {
                queue->finish();
                queue->collect_finished();
            }
        }
        call_back_at_exit();
    } catch (const std::exception& error) {
        log(LogLevel::warn, {error.what()});
    }
}

/// Whether this thread registered the exit handler as it ended, and the handler has not run since. If the handler then
/// runs on this thread, no static object has been destroyed yet.
inline bool& handler_comes_first() noexcept {
    static thread_local bool does = false;
    return does;
}

CLEAT_SETUP inline void wait_at_exit() noexcept {
    try {
        Process& own = process();
        if (!own.may_block())
            return;
        std::list<WeakEntry> all;
        {
            const std::lock_guard lock{own.mutex};
            all.swap(own.unfinished);
        }
        const auto task = std::exchange(handler_comes_first(), false) ? own.exit_task.exchange(nullptr) : nullptr;
        // On a new thread, as the driver's own thread_local objects have ended on this one.
        if (!all.empty() || task)
            run_in_parallel(2, [&all, task](std::size_t job) {
                if (job == 1 && !all.empty())
                    finish_each(all);
                if (job == 1 && task)
                    task();
            });
    } catch (const std::exception& error) {
        log(LogLevel::warn, {error.what()});
    }
}

CLEAT_SETUP inline void install_exit_handler(Process& own) {
    const auto renew = [](bool thread_ends) noexcept {
        handler_comes_first() |= thread_ends;
        std::atexit(wait_at_exit);
    };
    if (void (*none)(bool) noexcept = nullptr; own.register_exit_wait.compare_exchange_strong(none, renew))
        renew_exit_wait();
}

/// Has `task` called once the queues have finished, but only if a watched thread calls `exit`, so that the task can use
/// the driver's compiler. Returns false if the task is sure not to run. The process has room for one task.
CLEAT_SETUP inline bool run_at_exit(void (*task)() noexcept) {
    Process& own = process();
    if (own.forked || is_module_ending() || !exit_handlers_can_wait())
        return false;
    register_module();
    own.exit_task = task;
    install_exit_handler(own);
    return true;
}

CLEAT_SETUP inline void finish_at_exit(const std::shared_ptr<QueueState>& queue) {
    if (queue->quirks.unsafe_at_exit || queue->process.forked)
        return;
    register_module();
    Process& own = queue->process;
    {
        const std::lock_guard lock{own.mutex};
        own.forget_ended();
        own.unfinished.push_back({queue});
    }
    if (!exit_handlers_can_wait())
        return;
    install_exit_handler(own);
    watch_this_thread();
}

} // namespace cleat::inline CLEAT_ABI::detail
