#pragma once

#include <cleat/core/detail/os/console.hpp>
#include <cleat/core/detail/os/threads.hpp>
#include <cleat/program/build_all.hpp>

#include <condition_variable>

namespace cleat::inline CLEAT_ABI::detail {

/// One call of `build_all`. Threads take the builds in order, and the calling thread reports their progress.
class ParallelBuild {
public:
    ParallelBuild(const BuildList& builds, const BuildProgress& progress)
        : builds_{builds}, progress_{progress}, prints_{!progress && stderr_is_terminal()} {}
    ParallelBuild(const ParallelBuild&) = delete;
    ParallelBuild& operator=(const ParallelBuild&) = delete;

    ~ParallelBuild() {
        if (prints_)
            std::fputc('\n', stderr);
    }

    CLEAT_SETUP void run(std::size_t threads) {
        if (prints_)
            report(0);
        if (threads < 2) {
            while (build_next())
                report(done_);
        } else {
            // Job 0 may wait for the other jobs, because a job that gets no thread runs before job 0.
            run_in_parallel(threads + 1, [this](std::size_t job) {
                if (job == 0)
                    return report_all();
                while (build_next())
                    continue;
            });
        }
        if (failure_)
            std::rethrow_exception(failure_);
    }

private:
    /// Returns false if no build is left, or if the build failed.
    CLEAT_SETUP bool build_next() noexcept {
        const std::size_t index = next_++;
        if (index >= builds_.count)
            return false;
        std::exception_ptr failure;
        try {
            build(index);
        } catch (...) {
            failure = std::current_exception();
            next_ = builds_.count;
        }
        const std::lock_guard lock{mutex_};
        if (!failure) {
            ++done_;
        } else if (index < failed_index_) {
            failed_index_ = index;
            failure_ = failure;
        }
        changed_.notify_one();
        return !failure;
    }

    CLEAT_SETUP void build(std::size_t index) const {
        try {
            builds_.programs[index] = Program{builds_.context, builds_.sources[index], builds_.options};
        } catch (const BuildError& error) {
            const std::string& flags = builds_.options.flags;
            throw BuildError{error.code(),
                             text({"build_all: cannot build the source at index ", index,
                                   flags.empty() ? "" : " with the options ", flags}),
                             error.log()};
        }
    }

    CLEAT_SETUP void report_all() {
        try {
            for (std::size_t done = 1; done <= builds_.count && wait_for(done); ++done)
                report(done);
        } catch (...) {
            next_ = builds_.count;
            throw;
        }
    }

    /// Blocks until so many programs are built. Returns false if a build fails first.
    CLEAT_SETUP bool wait_for(std::size_t count) {
        std::unique_lock lock{mutex_};
        while (done_ < count && !failure_)
            changed_.wait(lock);
        return done_ >= count;
    }

    CLEAT_SETUP void report(std::size_t done) const {
        if (progress_)
            progress_(done, builds_.count);
        else if (prints_)
            print_to_stderr(text({"\rbuilding programs: ", done, " of ", builds_.count}));
    }

    const BuildList& builds_;
    const BuildProgress& progress_;
    bool prints_;
    std::atomic<std::size_t> next_{0};

    std::mutex mutex_; ///< Guards the members that follow.
    std::condition_variable changed_;
    std::size_t done_ = 0, failed_index_ = SIZE_MAX;
    std::exception_ptr failure_;
};

CLEAT_INLINE void build_in_parallel(const BuildList& builds, const BuildProgress& progress) {
    const std::size_t cores =
        Internals::state(builds.context).quirks.single_threaded ? 1 : std::thread::hardware_concurrency();
    check_driver_usable();
    keep_module_loaded(); // on this thread, which may hold the loader's lock
    if (builds.count != 0)
        ParallelBuild{builds, progress}.run((std::min)(builds.count, cores));
}

} // namespace cleat::inline CLEAT_ABI::detail
