#pragma once

#include "support/deadline.hpp"
#include "support/job.hpp"
#include "support/work.hpp"

#include <atomic>

namespace test {

/// Calls `step(round)` for each round while another thread keeps calling `meanwhile()`. Throws what either throws.
template <class Step, class Meanwhile>
void race(unsigned rounds, Step step, Meanwhile meanwhile) {
    std::promise<void> started;
    std::future<void> steps = std::async(std::launch::async, [&, go = started.get_future()] {
        go.wait();
        for (unsigned round = 0; round < rounds; ++round)
            step(round);
    });
    started.set_value();
    do
        meanwhile();
    while (steps.wait_for(std::chrono::seconds{0}) != std::future_status::ready);
    steps.get();
}

/// Calls `command(queue)` or `command(queue.async())`.
template <class Command>
void in_form(bool async, const cleat::Queue& queue, Command command) {
    if (async)
        static_cast<void>(command(queue.async()));
    else
        command(queue);
}

/// Long enough for another thread to reach the call in which it blocks. If it is late, the test only shows less.
inline void let_others_block() { std::this_thread::sleep_for(std::chrono::milliseconds{20}); }

} // namespace test

/// For a test in which one thread uses a queue while another waits for that queue.
#define NEEDS_SHARED_QUEUES()                                                                                          \
    NEEDS_THREADS();                                                                                                   \
    SKIP_UNLESS(!test::early_rusticl(), "Rusticl 22 locks a queue while a thread waits for it")
