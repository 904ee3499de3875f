/// \file
/// Finishes the queues that are still open when the program ends.
///
/// A driver that is still compiling or running a kernel crashes once its own statics are destroyed, which may be before
/// those that hold a queue. Only the main thread's `thread_local` objects are sure to end before every static.
#pragma once

#include <cleat/runtime/detail/timeline.hpp>

#ifndef _WIN32
#include <pthread.h>
#include <unistd.h>
#endif

namespace cleat::inline CLEAT_ABI::detail {

#ifdef _WIN32

/// Windows ends a driver's threads before a DLL's `thread_local` objects, so a wait there might never end.
inline void finish_at_exit(const std::shared_ptr<Timeline>&) {}

#else

/// Set by the first queue, so that a program with none refers to no driver call.
inline std::atomic<void (*)()> exit_action{nullptr};

inline bool arm_exit_action() noexcept {
    struct Trigger {
        ~Trigger() {
            if (const auto action = exit_action.load())
                action();
        }
    };
    [[maybe_unused]] static thread_local const Trigger trigger;
    return true;
}

inline const bool exit_action_armed = arm_exit_action(); // initialised on the main thread

struct OpenQueues {
    std::mutex mutex;
    std::list<std::weak_ptr<Timeline>> timelines;
    pid_t process = getpid(); ///< The child of a fork has none of the driver's threads.

    /// Never destroyed, as users' statics may make queues while the program exits.
    static OpenQueues& get() {
        static auto* const instance = new OpenQueues;
        return *instance;
    }

    /// Under the lock.
    void forget_ended() noexcept {
        for (auto entry = timelines.begin(); entry != timelines.end();)
            entry = entry->expired() ? timelines.erase(entry) : std::next(entry);
    }

    CLEAT_SETUP static void finish() {
        OpenQueues& open = get();
        if (open.process != getpid() || inside_callback || open_gates != 0)
            return;
        std::list<std::weak_ptr<Timeline>> all;
        {
            const std::lock_guard lock{open.mutex};
            open.forget_ended();
            all.swap(open.timelines);
        }
        // On a new thread, as the driver's own thread_local objects have ended on this one.
        if (pthread_t thread{}; !all.empty() && pthread_create(&thread, nullptr, finish_each, &all) == 0)
            pthread_join(thread, nullptr);
    }

    CLEAT_SETUP static void* finish_each(void* all) {
        try {
            for (const auto& entry : *static_cast<std::list<std::weak_ptr<Timeline>>*>(all)) {
                if (const auto timeline = entry.lock()) {
                    timeline->finish();
                    timeline->sweep();
                }
            }
        } catch (const std::exception& error) {
            log(LogLevel::warn, {error.what()});
        }
        return nullptr;
    }
};

CLEAT_SETUP inline void finish_at_exit(const std::shared_ptr<Timeline>& timeline) {
    if (timeline->quirks.unsafe_at_exit)
        return;
    OpenQueues& open = OpenQueues::get();
    const std::lock_guard lock{open.mutex};
    open.forget_ended();
    open.timelines.emplace_back(timeline);
    exit_action = OpenQueues::finish;
}

#endif

} // namespace cleat::inline CLEAT_ABI::detail
