/// \file
/// Runs a few jobs side by side on the host.
#pragma once

#include <cleat/core/config.hpp>

#include <exception>
#include <thread>

namespace cleat::inline CLEAT_ABI::detail {

/// Does the work of `run_in_parallel`. Starts a thread for the last job, and recurses for the other jobs.
CLEAT_SETUP inline std::exception_ptr run_jobs(std::size_t count, const void* job,
                                               void (*call)(const void*, std::size_t)) noexcept {
    std::exception_ptr failure;
    const auto run_last = [&]() noexcept {
        try {
            call(job, count - 1);
        } catch (...) {
            failure = std::current_exception();
        }
    };
    if (count == 1) {
        run_last();
        return failure;
    }
    std::thread thread;
    try {
        thread = std::thread{run_last};
    } catch (const std::exception&) {
        run_last();
    }
    const std::exception_ptr earlier_failure = run_jobs(count - 1, job, call);
    if (thread.joinable())
        thread.join();
    return earlier_failure ? earlier_failure : failure;
}

/// Calls `job(0)` on this thread and `job(1)` to `job(count - 1)` on new threads, and waits for all of them. Then
/// rethrows the exception of the lowest job that threw. `count` is at least 1. No job may wait for another job, because
/// a job runs on this thread if its own thread cannot be started.
template <class Job>
void run_in_parallel(std::size_t count, const Job& job) {
    const auto call = [](const void* erased, std::size_t index) { (*static_cast<const Job*>(erased))(index); };
    if (const std::exception_ptr failure = run_jobs(count, &job, call))
        std::rethrow_exception(failure);
}

} // namespace cleat::inline CLEAT_ABI::detail
