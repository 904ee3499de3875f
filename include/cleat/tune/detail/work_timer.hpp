/// \file
/// Runs and times the work that is given to `tune`.
#pragma once

#include <cleat/tune/detail/command_totals.hpp>
#include <cleat/tune/variant.hpp>

#include <functional>
#include <numeric>

namespace cleat::inline CLEAT_ABI::detail {

class WorkTimer {
public:
    using Work = std::function<void(const Queue&, const Variant&)>;
    using Prepare = std::function<void(const Queue&)>;

    /// Blocks until the queue has finished. The three arguments must outlive the timer.
    CLEAT_SETUP WorkTimer(const Queue& queue, const Prepare& prepare, const Work& work)
        : queue_{queue}, prepare_{prepare}, work_{work} {
        queue.finish();
        const QueueState& on = Internals::state(queue);
        timed_ = on.options.profiling ? queue : Queue{on.context, on.device, {.profiling = true}};
    }

    /// The queue that the work is given.
    [[nodiscard]] const Queue& timed() const noexcept { return timed_; }

    /// Runs the work once, and returns the device's time. If the driver does not time commands, returns the host's time
    /// until the commands have ended.
    CLEAT_SETUP std::chrono::nanoseconds run(const Variant& variant) const {
        try {
            if (prepare_)
                prepare_(timed_);
        } catch (const Error& error) {
            fail(error.code(), {"prepare threw: ", without_code(error)});
        }
        queue_.finish();
        timed_.finish();
        const ProfilerState profiler{timed_};
        const auto start = std::chrono::steady_clock::now();
        work_(timed_, variant);
        const std::vector<CommandTotal> totals = profiler.finished_totals();
        if (totals.empty())
            fail(CL_INVALID_OPERATION, {"the work ran no command of cleat's on the queue that it was given"});
        if (Internals::state(timed_).quirks.gives_no_times)
            return std::chrono::steady_clock::now() - start;
        return std::accumulate(totals.begin(), totals.end(), std::chrono::nanoseconds{1},
                               [](auto sum, const CommandTotal& one) { return sum + one.time; });
    }

    /// Waits for what a failed run left behind, and returns whether the queue still runs commands. On a GPU, a kernel's
    /// bad access may make every later command of the context fail.
    [[nodiscard]] CLEAT_SETUP bool recover() const {
        for (int turn = 0; turn < 3; ++turn) { // the first turns may throw the run's own errors
            try {
                timed_.finish();
                timed_.marker().wait();
                return true;
            } catch (const Error& error) {
                log(LogLevel::debug, {"tune: ", error.what()});
            }
        }
        return false;
    }

private:
    const Queue& queue_;
    const Prepare& prepare_;
    const Work& work_;
    Queue timed_;
};

} // namespace cleat::inline CLEAT_ABI::detail
