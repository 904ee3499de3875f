// CLEAT_CHECK behind user events, where a launch cannot wait for its own inspection.

#include "commands/support.hpp"

#include <fstream>

#ifdef __linux__
#include <unistd.h>
#endif

namespace {

/// The memory that the process holds, or 0 where that is unknown. A sanitizer's bookkeeping would swamp it.
std::size_t resident_bytes() {
#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    std::size_t all = 0, resident = 0;
    std::ifstream{"/proc/self/statm"} >> all >> resident;
    return resident * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
#else
    return 0;
#endif
}

struct Counting {
    cleat::Context context = test::new_context(true);
    cleat::Kernel count{cleat::Program{context, "kernel void count(global uint* x) { atomic_inc(x); }"}, "count"};
};

} // namespace

TEST_CASE("the check loses no atomic update from two queues behind user events") {
    NEEDS_THREADS();
    WITH_DEADLINE();
    static const Counting rig;
    const bool one_gate = GENERATE(false, true);
    CAPTURE(one_gate);
    const cleat::Queue first{rig.context}, second{rig.context};
    for (int round = 0; round < 10; ++round) {
        const cleat::Buffer x{first, test::Uints(64)};
        const cleat::UserEvent gate{rig.context}, other_gate{rig.context};
        for (int launch = 0; launch < 10; ++launch) {
            static_cast<void>(rig.count(first.async(gate), cleat::Range{4096}.group(64), x));
            static_cast<void>(rig.count(second.async(one_gate ? gate : other_gate), cleat::Range{4096}.group(64), x));
        }
        other_gate.complete();
        gate.complete();
        first.finish();
        second.finish();
        REQUIRE(x.read_at(first, 0) == 20 * 4096);
    }
}

TEST_CASE("a checked launch does not wait for another queue's user event to share a buffer") {
    NEEDS_THREADS();
    WITH_DEADLINE();
    const Counting rig;
    const cleat::Queue held{rig.context}, running{rig.context};
    const cleat::Buffer x{held, test::Uints(64)};
    const cleat::Range range = cleat::Range{4096}.group(64);
    rig.count(held, range, x);
    const cleat::UserEvent gate{rig.context};
    const cleat::Event late = rig.count(held.async(gate), range, x);
    CHECK(test::ends_before([&] { rig.count(running.async(), range, x).wait(); }, [&] { gate.complete(); }));
    late.wait();
    CHECK(x.read_at(held, 0) == 3 * 4096);
}

TEST_CASE("checked launches behind a user event hold memory in proportion to their buffers") {
    NEEDS_THREADS();
    SKIP_UNLESS(test::personality().empty(), "a personality keeps its own record of each pair of pending commands");
    SKIP_UNLESS(resident_bytes() != 0, "the memory of the process cannot be measured here");
    WITH_DEADLINE();
    constexpr unsigned launches = 1000;
    const Counting rig;
    const cleat::Queue queue{rig.context, {.out_of_order = true}};
    const cleat::Buffer x{queue, test::Uints(64)};
    const cleat::Range range = cleat::Range{64}.group(64);
    rig.count(queue, range, x);

    const std::size_t before = resident_bytes();
    const cleat::UserEvent gate{rig.context};
    std::vector<cleat::Event> events;
    for (unsigned launch = 0; launch < launches; ++launch)
        events.push_back(rig.count(queue.async(gate), range, x));
    std::size_t most = resident_bytes();
    gate.complete();
    while (events.back().status() < cleat::EventStatus::complete) { // memory is resident only once it is touched
        most = std::max(most, resident_bytes());
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
    most = std::max(most, resident_bytes());
    cleat::wait_all(events);
    // The driver's own record of a launch's commands takes some KiB. Guards for each launch would take 128 KiB.
    CHECK(most < before + launches * (48 << 10));
    CHECK(x.read_at(queue, 0) == 64 * (launches + 1));
}
