/// \file
/// Runs a job that cannot be interrupted, and still limits its time.
#pragma once

#include <cleat/core/config.hpp>

#include <chrono>

#ifdef __linux__
#include <csignal>
#include <cstdio>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>
#endif

namespace cleat::inline CLEAT_ABI::detail {

#ifdef __linux__

/// An application that handles `SIGCHLD` would take a copy of this process for one of its own children.
CLEAT_SETUP inline bool can_run_in_child() noexcept {
    struct sigaction current {};
    return ::sigaction(SIGCHLD, nullptr, &current) == 0 && current.sa_handler == SIG_DFL;
}

/// Keeps the application's signal handlers from running in the child, and ends the child if its parent dies first.
CLEAT_SETUP inline void isolate_child() noexcept {
    for (int number = 1; number < NSIG; ++number)
        std::signal(number, SIG_DFL);
    sigset_t none;
    ::sigemptyset(&none);
    ::pthread_sigmask(SIG_SETMASK, &none, nullptr);
    ::alarm(2);
}

/// Calls `job()` in a forked copy of this process, which is killed at the deadline. The deadline must be at most a
/// second away. Returns false if the copy was killed or crashed.
///
/// The job is left out if the system has no room for a copy.
template <class Job>
CLEAT_SETUP bool run_in_child(std::chrono::steady_clock::time_point deadline, const Job& job) noexcept {
    std::fflush(stdout); // or the child could print the same text
    const pid_t child = ::fork();
    if (child == 0) {
        isolate_child();
        job();
        ::_exit(0);
    }
    int status = 0;
    while (child > 0 && ::waitpid(child, &status, WNOHANG) == 0) {
        if (std::chrono::nanoseconds{deadline - std::chrono::steady_clock::now()}.count() <= 0)
            ::kill(child, SIGKILL);
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
    return status == 0;
}

#else

constexpr bool can_run_in_child() noexcept { return false; }

template <class Job>
bool run_in_child(std::chrono::steady_clock::time_point, const Job&) noexcept {
    return true;
}

#endif

} // namespace cleat::inline CLEAT_ABI::detail
