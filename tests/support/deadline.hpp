// Turns a hang into a failure.
#pragma once

#include <chrono>
#include <cstdlib>
#include <future>
#include <iostream>
#include <string>
#include <thread>

namespace test {

/// Ends the process with a failure unless it is destroyed in time, as nothing can stop a thread that is deadlocked.
/// Declare it first, so that it covers the other objects' destructors.
class Deadline {
public:
    explicit Deadline(std::string subject, std::chrono::seconds limit = std::chrono::seconds{30})
        : thread_{[subject = std::move(subject), limit, ended = ended_.get_future()] {
              if (ended.wait_for(limit) == std::future_status::timeout) {
                  std::cout << "FAILED: " << subject << " did not end in " << limit.count() << " s" << std::endl;
                  std::_Exit(EXIT_FAILURE);
              }
          }} {}
    Deadline(const Deadline&) = delete;
    Deadline& operator=(const Deadline&) = delete;
    ~Deadline() {
        ended_.set_value();
        thread_.join();
    }

private:
    std::promise<void> ended_;
    std::thread thread_;
};

/// Runs `action` on another thread, and calls `release` once it has ended or five seconds have passed. Returns whether
/// it ended before `release`. The action must not use Catch2's checks, and its kernels should be compiled already.
template <class Action, class Release>
bool ends_before(Action action, Release release) {
    std::future<void> running = std::async(std::launch::async, action);
    const bool ended = running.wait_for(std::chrono::seconds{5}) == std::future_status::ready;
    release();
    running.get();
    return ended;
}

} // namespace test

/// Gives the rest of the scope 30 seconds.
#define WITH_DEADLINE() const test::Deadline scope_deadline(__FILE__ ":" + std::to_string(__LINE__))
