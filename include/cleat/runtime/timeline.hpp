/// \file
/// What a queue keeps alive until its commands are done.
#pragma once

#include <cleat/core/object.hpp>

#include <atomic>
#include <list>

namespace cleat::inline CLEAT_ABI::detail {

class Timeline;

struct EventState {
    static constexpr const char* class_name = "Event";
    Handle<cl_event> handle;
    cl_context context = nullptr;
    std::weak_ptr<Timeline> producer;        ///< Weak, so that a context's slots may keep events.
    std::shared_ptr<EventState> first;       ///< The first piece of a command that ran in several.
    bool foreign = false;                    ///< From a raw handle, whose queue only the driver knows.
    std::atomic<cl_int> failure{CL_SUCCESS}; ///< What a wait found, which not every driver's status shows.
    std::shared_ptr<void> gate;              ///< For a user event; see OpenGate.
};

/// Whether this thread is inside a driver's callback, where nothing may block.
inline thread_local bool inside_callback = false;

/// How many user events are not yet set. While any is, a queue might never finish.
inline std::atomic<int> open_gates{0};

/// Calls `function(status)` when the event ends, then destroys it. Nothing that it throws reaches the driver.
template <class Function>
cl_int call_when_done(cl_event event, Function function) {
    struct Callback {
        static void CL_CALLBACK run(cl_event, cl_int status, void* data) {
            const bool outer = std::exchange(inside_callback, true);
            try {
                const std::unique_ptr<Function> owned{static_cast<Function*>(data)};
                (*owned)(status);
            } catch (const std::exception& error) {
                log(LogLevel::warn, {"an event's callback threw: ", error.what()});
            } catch (...) {
                log(LogLevel::warn, {"an event's callback threw"});
            }
            inside_callback = outer;
        }
    };
    auto owned = std::make_unique<Function>(std::move(function));
    // Oclgrind never calls back for an event that has already ended.
    if (const cl_int status = try_query<cl_int>(event, CL_EVENT_COMMAND_EXECUTION_STATUS).value_or(CL_QUEUED);
        status <= CL_COMPLETE) {
        Callback::run(event, status, owned.release());
        return CL_SUCCESS;
    }
    const cl_int code = api::clSetEventCallback(event, CL_COMPLETE, Callback::run, owned.get());
    if (code == CL_SUCCESS)
        static_cast<void>(owned.release());
    return code;
}

/// Holds things until an event of one queue ends. They are let go on the user's threads, at later commands and
/// waits, because their destructors may call the driver in ways that a callback must not.
class Timeline {
public:
    cl_command_queue queue = nullptr;
    bool finish_at_end = false;       ///< Drivers can crash at exit with work in flight.
    bool finish_needs_marker = false; ///< Rusticl 22.3's clFinish returns at once if all commands are flushed.
    bool needs_events_kept = false;   ///< PoCL aborts when a user event fails ahead of a command whose event is gone.
    bool flush_blocks = false;        ///< Oclgrind's clFlush runs the commands, and spins behind an unset user event.

    Timeline() = default;
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;

    CLEAT_COLD ~Timeline() {
        if (!queue || (!finish_at_end && held_.empty()))
            return;
        try {
            if (!inside_callback && open_gates == 0 && finish() == CL_SUCCESS)
                return;
            flush();
            for (Held& entry : held_)
                if (call_when_done(entry.event->handle.get(), [entry](cl_int) {}) != CL_SUCCESS && !inside_callback)
                    wait(entry);
        } catch (const std::exception& error) {
            log(LogLevel::warn, {error.what()});
        }
    }

    /// Sends the queue's commands on, and returns the driver's code. Oclgrind runs those it has kept at the next wait.
    cl_int flush() const { return flush_blocks && open_gates != 0 ? CL_SUCCESS : api::clFlush(queue); }

    /// Blocks until the queue's commands are done, and returns the driver's code.
    cl_int finish() const {
        const cl_int code =
            finish_needs_marker ? api::clEnqueueMarkerWithWaitList(queue, 0, nullptr, nullptr) : CL_SUCCESS;
        return code == CL_SUCCESS ? api::clFinish(queue) : code;
    }

    [[nodiscard]] bool must_keep_events() const noexcept {
        return needs_events_kept && open_gates.load(std::memory_order_relaxed) != 0;
    }

    void hold(std::shared_ptr<EventState> event, std::shared_ptr<const void> thing) {
        const std::lock_guard lock{mutex_};
        held_.push_back({std::move(event), std::move(thing)});
        holding_.store(true, std::memory_order_relaxed);
    }

    /// Lets go of what the oldest commands no longer need.
    void sweep() {
        if (holding_.load(std::memory_order_relaxed) && !inside_callback)
            sweep_held();
    }

private:
    struct Held {
        std::shared_ptr<EventState> event;
        std::shared_ptr<const void> thing;
    };

    static void wait(const Held& entry) {
        cl_event raw = entry.event->handle.get();
        api::clWaitForEvents(1, &raw);
    }

    void sweep_held() {
        std::list<Held> done;
        {
            const std::lock_guard lock{mutex_};
            while (!held_.empty() &&
                   try_query<cl_int>(held_.front().event->handle.get(), CL_EVENT_COMMAND_EXECUTION_STATUS)
                           .value_or(CL_QUEUED) <= CL_COMPLETE)
                done.splice(done.end(), held_, held_.begin());
            holding_.store(!held_.empty(), std::memory_order_relaxed);
        }
        for (const Held& entry : done) // polling alone synchronises nothing
            wait(entry);
    }

    std::mutex mutex_;
    std::list<Held> held_;
    std::atomic<bool> holding_{false};
};

} // namespace cleat::inline CLEAT_ABI::detail
