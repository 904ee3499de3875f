// The decisions behind sleeping waits, which need no driver.

#include "support/test.hpp"

using namespace std::chrono_literals;

namespace {

/// How many short waits it takes until the driver's own wait is used.
int short_waits_needed(cleat::detail::WaitRecord record) {
    int waits = 0;
    for (; record.polls_left != 0; ++waits)
        record.add(100us);
    return waits;
}

struct PolledWait {
    std::chrono::nanoseconds late{}, busy{};
};

/// Simulates a wait, in which each sleep lasts 100 us too long and costs 15 us of the processor's time.
PolledWait simulate_wait(std::chrono::nanoseconds command, std::chrono::nanoseconds expected) {
    std::chrono::nanoseconds now{}, busy{};
    while (now < command) {
        const std::chrono::nanoseconds pause = cleat::detail::pause_after(now, expected);
        now += pause == 0ns ? 1us : pause + 100us;
        busy += pause == 0ns ? 1us : 15us;
    }
    return {now - command, busy};
}

} // namespace

TEST_CASE("work is polled until it has proved to be short, and again after a long wait") {
    cleat::detail::WaitRecord record;
    CHECK(short_waits_needed(record) == 8);
    for (int round = 0; round < 100; ++round)
        record.add(999us);
    CHECK(short_waits_needed(record) == 0);
    record.add(1ms);
    CHECK(short_waits_needed(record) == 12);
    record.add(100h);
    CHECK(short_waits_needed(record) == 64);
}

TEST_CASE("the history keeps kinds of work apart, and forgets the oldest") {
    cleat::detail::WaitHistory history;
    for (std::uint64_t work = 1; work <= history.capacity; ++work)
        history.add(work, std::chrono::microseconds{work});
    CHECK(history.find(1).last == 1us);
    history.add(1000, 5ms);
    CHECK(history.find(1000).last == 5ms);
    CHECK(history.find(7).last == 7us);
    CHECK(history.find(1).last == 0us);
}

TEST_CASE("polling ends soon after the command, and leaves the processor mostly free") {
    CHECK(simulate_wait(200us, 0ns).late == 0ns);
    SKIP_UNLESS(cleat::detail::first_sleep < 1ms, "this system's sleeps are too coarse for short waits");
    const std::chrono::nanoseconds command = GENERATE(10ms, 13ms, 100ms, 60'000ms);
    CAPTURE(command.count());
    for (const std::chrono::nanoseconds expected : {command * 0, command / 3, command, command * 3}) {
        const PolledWait wait = simulate_wait(command, expected);
        CHECK(wait.late <= (expected == command ? 1us : std::min<std::chrono::nanoseconds>(command / 40, 2100us)));
        CHECK(wait.busy < command / 5);
    }
}
