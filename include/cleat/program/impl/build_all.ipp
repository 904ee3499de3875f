#pragma once

#include <cleat/core/detail/os/console.hpp>
#include <cleat/core/detail/os/threads.hpp>
#include <cleat/core/detail/scope_exit.hpp>
#include <cleat/program/build_all.hpp>

#include <condition_variable>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// One call of `build_all`. Threads take the sources in order, and the calling thread reports their progress.
class ParallelBuild {
public:
    ParallelBuild(const Context& context, const std::vector<Source>& sources, const BuildOptions& options,
                  const BuildProgress& progress)
        : context_{context}, sources_{sources}, options_{options}, progress_{progress} {}

    [[nodiscard]] CLEAT_SETUP std::vector<Program> run() && {
        const std::size_t threads = Internals::state(context_).quirks.single_threaded
                                        ? 1
                                        : std::min<std::size_t>(sources_.size(), std::thread::hardware_concurrency());
        const bool prints = !progress_ && !sources_.empty() && stderr_is_terminal();
        const ScopeExit end_line{[prints] {
            if (prints)
                std::fputc('\n', stderr);
        }};
        if (prints)
            print(0);
        const auto report = [&](std::size_t done) {
            if (progress_)
                progress_(done, sources_.size());
            else if (prints)
                print(done);
        };
        if (threads < 2) {
            while (build_next())
                report(done_);
        } else {
            // Job 0 may wait for the other jobs, because a job that gets no thread runs before job 0.
            run_in_parallel(threads + 1, [&](std::size_t job) {
                const ScopeExit stop{[&] { start_no_more(); }};
                if (job == 0)
                    for (std::size_t done = 1; wait_for(done); ++done)
                        report(done);
                else
                    while (build_next())
                        continue;
            });
        }
        if (failure_)
            std::rethrow_exception(failure_);
        return std::move(programs_);
    }

private:
    /// Returns false if no source is left, or if the build failed.
    CLEAT_SETUP bool build_next() noexcept {
        const std::size_t index = next_++;
        if (index >= sources_.size())
            return false;
        std::exception_ptr failure;
        try {
            programs_[index] = build(index);
        } catch (...) {
            failure = std::current_exception();
            start_no_more();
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

    [[nodiscard]] CLEAT_SETUP Program build(std::size_t index) const {
        try {
            return {context_, sources_[index], options_};
        } catch (const BuildError& error) {
            throw BuildError{error.code(),
                             text({"build_all: cannot build the source at index ", index,
                                   options_.flags.empty() ? "" : " with the options ", options_.flags}),
                             error.log()};
        }
    }

    void start_no_more() noexcept { next_ = sources_.size(); }

    /// Blocks until so many programs are built. Returns false if they never will be.
    CLEAT_SETUP bool wait_for(std::size_t count) {
        std::unique_lock lock{mutex_};
        while (done_ < count && count <= sources_.size() && !failure_)
            changed_.wait(lock);
        return done_ >= count;
    }

    CLEAT_SETUP void print(std::size_t done) const {
        print_to_stderr(text({"\rbuilding programs: ", done, " of ", sources_.size()}));
    }

    const Context& context_;
    const std::vector<Source>& sources_;
    const BuildOptions& options_;
    const BuildProgress& progress_;
    std::vector<Program> programs_ = std::vector<Program>(sources_.size());
    std::atomic<std::size_t> next_{0};

    std::mutex mutex_; ///< Guards the members that follow.
    std::condition_variable changed_;
    std::size_t done_ = 0, failed_index_ = SIZE_MAX;
    std::exception_ptr failure_;
};

} // namespace detail

CLEAT_INLINE std::vector<Program> build_all(const Context& context, const std::vector<Source>& sources,
                                            const BuildOptions& options, const BuildProgress& progress) {
    detail::check_driver_usable();
    detail::keep_module_loaded(); // on this thread, which may hold the loader's lock
    return detail::ParallelBuild{context, sources, options, progress}.run();
}

} // namespace cleat::inline CLEAT_ABI
