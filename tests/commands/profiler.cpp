#include "commands/support.hpp"

#include <cleat/tune/profiler.hpp>

TEST_CASE("a profiler counts every launch while another thread waits for the queue") {
    NEEDS_SHARED_QUEUES();
    SKIP_UNLESS(!test::early_rusticl(), "Rusticl 22 does not time commands");
    WITH_DEADLINE();
    const cleat::Queue queue{test::context(), {.profiling = true}};
    const cleat::Kernel affine = test::affine_kernel(test::context());
    const cleat::Buffer x{queue, test::Uints(test::prime_size)};
    constexpr std::size_t launches = 200;
    int miscounts = 0;
    const auto profile = [&](unsigned) {
        const cleat::Profiler profiler{queue};
        for (std::size_t launch = 0; launch < launches; ++launch) // a slow first one lets both threads begin to wait
            affine(queue, 1, x, 1, 1, launch == 0 ? 1'000'000 : 0);
        std::size_t counted = 0;
        for (const cleat::CommandTotal& total : profiler.totals())
            counted += total.name == "affine" ? total.count : 0;
        miscounts += counted == launches ? 0 : 1;
    };
    const unsigned rounds = test::runs_on("rusticl") ? 4 : 40; // llvmpipe is slow to launch
    test::race(rounds, profile, [&] {
        queue.finish();
        std::this_thread::yield();
    });
    CHECK(miscounts == 0);
}

TEST_CASE("a profiler counts the launches ahead of a command that a user event holds back") {
    SKIP_UNLESS(!test::early_rusticl(), "Rusticl 22 does not time commands");
    WITH_DEADLINE();
    const cleat::Queue queue{test::context(), {.profiling = true}};
    const cleat::Kernel affine = test::affine_kernel(test::context());
    const cleat::Buffer x{queue, test::Uints(1)};
    const cleat::Profiler profiler{queue};
    const cleat::UserEvent pending{test::context()};
    affine(queue, 1, x, 1, 1, test::runs_on("Oclgrind") ? 10 : 5'000'000);
    const cleat::Event held = affine(queue.async(pending), 1, x, 1, 1, 0);
    const std::vector<cleat::CommandTotal> early = profiler.totals();
    pending.complete();
    CHECK(early.at(0).count == 1);
    CHECK(profiler.totals().at(0).count == 2);
}
