// A cancelled command is reported, and the commands after it either run or throw.

#include "commands/support.hpp"

#include <cleat/algorithm/permute.hpp>

TEST_CASE("a launch after a dropped user event runs or throws") {
    WITH_DEADLINE();
    const cleat::Context context{test::device()};
    const cleat::Kernel affine = test::affine_kernel(context);
    const cleat::Queue queue{context}, other{context};
    const cleat::Buffer<unsigned> x{context, test::prime_size}, y{context, 4};
    {
        const cleat::UserEvent dropped{context};
        static_cast<void>(y.fill(queue.async(dropped), 1));
    }
    bool has_worked = false;
    for (int round = 0; round < 4; ++round) {
        CAPTURE(round);
        x.fill(other, 5);
        other.finish();
        const bool threw = test::throws([&] {
            affine(queue, x.size(), x, 3, 2, 0);
            queue.finish();
        });
        CHECK((threw || test::all_are(x.read(other), 17)));
        CHECK_FALSE((threw && has_worked));
        has_worked = has_worked || !threw;
    }
}

TEST_CASE("the read after an exception has unwound past a mapping and a user event is never cancelled") {
    WITH_DEADLINE();
    const cleat::Context context{test::device()};
    const cleat::Kernel affine = test::affine_kernel(context);
    const unsigned rounds = test::runs_on("Oclgrind") ? 3 : 200; // the fault was a race
    for (unsigned round = 1; round <= rounds; ++round) {
        CAPTURE(round);
        const cleat::Queue queue{context};
        const cleat::Buffer x{queue, test::Uints(4)}, y{queue, test::Uints(test::prime_size)};
        const auto give_up = [&] {
            const cleat::UserEvent gate{context};
            const auto mapped = x.map(queue);
            mapped[0] = round;
            static_cast<void>(affine(queue.async(gate), y.size(), y, 1, 1, 0));
            throw std::runtime_error{"give up"};
        };
        REQUIRE_THROWS_AS(give_up(), std::runtime_error);
        const cleat::Queue later = test::after_cancellation(queue);
        REQUIRE(x.read_at(later, 0) == round);
        REQUIRE(test::all_are(y.read(later), 0));
    }
}

TEST_CASE("the event of a cancelled reverse throws") {
    WITH_DEADLINE();
    SKIP_UNLESS(test::cancels_soundly(), "the runtime runs commands whose events have failed");
    const cleat::Queue queue{test::device()};
    const cleat::Buffer x{queue, test::iota<unsigned>(100)};
    const cleat::UserEvent gate{queue.context()};
    const cleat::Event reversed = cleat::reverse(queue.async(gate), x);
    gate.fail(CL_OUT_OF_RESOURCES);
    CHECK(test::throws([&] { reversed.wait(); }));
    static_cast<void>(test::throws([&] { queue.finish(); }));
    CHECK(x.read(cleat::Queue{queue.context()}) == test::iota<unsigned>(100));
}

TEST_CASE("the event of any kind of cancelled command throws") {
    using test::Kind;
    SKIP_UNLESS(test::cancels_soundly(), "the runtime runs commands whose events have failed");
    const test::Untuned untuned;
    const cleat::Context context{test::device()};
    const cleat::Kernel affine = test::affine_kernel(context);
    for (const Kind kind : {Kind::launch, Kind::each, Kind::tuned, Kind::array, Kind::host_argument, Kind::algorithm,
                            Kind::wide_fill, Kind::write, Kind::read, Kind::sequence, Kind::marker, Kind::barrier})
        for (const bool fails_first : {false, true}) {
            WITH_DEADLINE();
            CAPTURE(test::name_of(kind), fails_first);
            const cleat::Queue queue{context};
            test::Job job{kind, affine, queue};
            const cleat::UserEvent gate{context};
            if (fails_first)
                gate.fail(CL_OUT_OF_RESOURCES);
            CHECK(test::throws([&] {
                const cleat::Event event = job.run(queue.async(gate));
                if (!fails_first)
                    gate.fail(CL_OUT_OF_RESOURCES);
                event.wait();
            }));
            static_cast<void>(test::throws([&] { queue.finish(); }));
        }
}

TEST_CASE("a sequence fails cleanly if its user event fails just as it begins") {
    NEEDS_THREADS();
    WITH_DEADLINE();
    const cleat::Queue queue{test::device()};
    const cleat::Buffer x{queue, test::Uints(4)};
    static cleat::UserEvent gate;
    static cleat::detail::LockMonitor usual;
    gate = cleat::UserEvent{queue.context()};
    const cleat::Async on = queue.async(gate);
    // Another thread fails the event after the sequence has looked at it, and before the queue is locked.
    usual = std::exchange(cleat::detail::lock_monitor, [](auto step, const cleat::detail::Mutex* mutex) {
        if (mutex && mutex->level == cleat::detail::LockLevel::queue) {
            cleat::detail::lock_monitor = usual;
            std::thread{[] { gate.fail(CL_OUT_OF_RESOURCES); }}.join();
        }
        usual(step, mutex);
    });
    CHECK(test::throws([&] { cleat::sequence(on, [&](const cleat::Queue& plain) { x.fill(plain, 1); }).wait(); }));
    gate.reset();
    CHECK(x.read(queue) == test::Uints(4));
}

TEST_CASE("an asynchronous algorithm is left out while a cancellation is unreported") {
    SKIP_UNLESS(test::runs_on("Portable"), "PoCL is known to cancel all that is behind a cancelled command");
    WITH_DEADLINE();
    const cleat::Queue queue{test::context()};
    const cleat::Buffer x{queue, test::iota<unsigned>(100)}, y{queue, test::Uints(4)};
    const cleat::UserEvent gate{test::context()};
    queue.barrier(gate);
    y.fill(queue, 1);
    gate.fail(CL_OUT_OF_RESOURCES);
    const cleat::Event reversed = cleat::reverse(queue.async(), x);
    CHECK_ERROR(queue.finish(), "cancelled", "fill");
    CHECK(test::throws([&] { reversed.wait(); }));
    CHECK(x.read(queue) == test::iota<unsigned>(100));
}
