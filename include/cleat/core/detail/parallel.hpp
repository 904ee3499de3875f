/// \file
/// Runs a few jobs side by side on the host.
#pragma once

#include <cleat/core/config.hpp>

#include <exception>
#include <functional>
#include <memory>
#include <thread>

namespace cleat::inline CLEAT_ABI::detail {

/// Calls `job(0)` on this thread and the others on threads of their own, waits for all, then throws the first
/// failure. No job may wait for another: one that gets no thread runs here instead.
CLEAT_SETUP inline void run_in_parallel(std::size_t count, const std::function<void(std::size_t)>& job) {
    struct Worker {
        std::thread thread;
        std::exception_ptr failure;
    };
    const auto workers = std::make_unique<Worker[]>(count);
    const auto run = [&](std::size_t index) noexcept {
        try {
            job(index);
        } catch (...) {
            workers[index].failure = std::current_exception();
        }
    };
    for (std::size_t index = 1; index < count; ++index) {
        try {
            workers[index].thread = std::thread{run, index};
        } catch (const std::exception&) {
            run(index);
        }
    }
    run(0);
    for (std::size_t index = 1; index < count; ++index)
        if (workers[index].thread.joinable())
            workers[index].thread.join();
    for (std::size_t index = 0; index < count; ++index)
        if (workers[index].failure)
            std::rethrow_exception(workers[index].failure);
}

} // namespace cleat::inline CLEAT_ABI::detail
