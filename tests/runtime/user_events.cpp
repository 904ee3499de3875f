// What waits, and what is lost, behind a user event.

#include "support/work.hpp"

#include <cleat/workspace/workspace.hpp>

namespace {

using cleat::Buffer;
using cleat::Event;
using cleat::EventStatus;
using cleat::Queue;
using cleat::UserEvent;

std::vector<int> ints(int value) { return std::vector<int>(4, value); }

bool is_complete(const Event& event) { return event.info<CL_EVENT_COMMAND_EXECUTION_STATUS>() == CL_COMPLETE; }

} // namespace

TEST_CASE("a barrier for events does not lift the order of earlier plain commands") {
    const test::Work work;
    const Queue queue{work.context, {.out_of_order = true}};
    const Buffer x{queue, ints(0)};
    const Event finished = queue.marker();
    finished.wait();
    for (int round = 1; round <= 3; ++round) {
        work.add(queue, 4, x, 1, work.slow);
        queue.barrier(finished);
        CHECK(x.read(queue.async()).get() == ints(round));
    }

    SKIP_UNLESS(queue.options().out_of_order, "the runtime's queues are in order");
    const UserEvent gate{work.context};
    const test::Watchdog dog{gate};
    work.add(queue, 4, x, 1, work.slow);
    const Event held = Buffer<int>{work.context, 4}.fill(queue.async(gate), 0);
    queue.barrier(finished);
    SKIP_UNLESS(test::runs_on("Portable"), "only PoCL is known to run a command ahead of a gated one");
    CHECK(x.read(queue.async()).get() == ints(4));
    gate.complete();
    held.wait();
}

TEST_CASE("a mapping ends without waiting behind a user event, and what it wrote is kept") {
    const test::Work work;
    const Queue queue{work.context};
    const Buffer x{queue, ints(0)};
    const Buffer y{queue, ints(0)};
    const UserEvent gate{work.context};
    {
        const test::Watchdog dog{gate};
        const auto mapped = x.map(queue);
        std::fill(mapped.begin(), mapped.end(), 7);
        static_cast<void>(work.add(queue.async(gate), 4, y, 1, 0));
    }
    CHECK(x.read(Queue{work.context}) == ints(7));
    gate.complete();
    CHECK(y.read(queue) == ints(1));
}

TEST_CASE("an exception unwinds past a mapping and a user event") {
    const test::Work work;
    const Queue queue{work.context};
    const Buffer x{queue, ints(0)};
    const Buffer y{queue, ints(0)};
    const auto attempt = [&] {
        const UserEvent gate{work.context};
        const auto mapped = x.map(queue);
        mapped[0] = 7;
        static_cast<void>(work.add(queue.async(gate), 4, y, 1, 0));
        throw std::runtime_error{"give up"};
    };
    CHECK_THROWS_AS(attempt(), std::runtime_error);
    const Queue later = test::after_cancellation(queue);
    CHECK(x.read_at(later, 0) == 7);
    CHECK(y.read(later) == ints(0));
}

TEST_CASE("a queue waits for its work unless a user event is ahead of that work") {
    const test::Work work;
    const UserEvent elsewhere{cleat::Context{test::device()}};
    const UserEvent beside{work.context};
    const Buffer<int> x{work.context, 4};
    const Event added = work.add(Queue{work.context}.async(), 4, x, 1, work.slow);
    CHECK(is_complete(added));
    cleat::Workspace all{work.context};
    const Queue kept = all.queue();
    const Event again = work.add(kept.async(), 4, x, 1, work.slow);
    all.reset();
    CHECK(is_complete(again));

    SKIP_UNLESS(!test::runs_on("Oclgrind"), "Oclgrind runs a queue's work when it is released");
    Event second;
    {
        const test::Watchdog dog{beside};
        const Event first = x.fill(kept.async(beside), 1);
        second = x.fill(Queue{work.context}.async(first), 2);
    }
    beside.complete();
    second.wait();
    CHECK(x.read(kept) == ints(2));
}

TEST_CASE("a queue does not wait behind a user event that C code has put ahead") {
    SKIP_UNLESS(!test::runs_on("Oclgrind"), "Oclgrind runs a queue's work when it is released");
    const UserEvent gate{test::context()};
    Event marker;
    {
        const test::Watchdog dog{gate};
        const Queue queue{test::context()};
        cl_event raw = gate.native();
        cl_event made = nullptr;
        REQUIRE(clEnqueueMarkerWithWaitList(queue.native(), 1, &raw, &made) == CL_SUCCESS);
        marker = Event::adopt(made);
    }
    gate.complete();
    marker.wait();
}

TEST_CASE("a plain command that is cancelled is reported once, and one that runs has its effect") {
    const test::Work work;
    const Queue queue{work.context, {.out_of_order = GENERATE(false, true)}};
    const Buffer x{queue, ints(0)};
    const Buffer y{queue, ints(0)};
    const UserEvent gate{work.context};
    const Event gated = y.fill(queue.async(gate), 1);
    work.add(queue, 4, x, 5, 0);
    gate.fail(CL_OUT_OF_RESOURCES);
    CHECK_ERROR(gated.wait(), "failed");
    try {
        const std::vector<int> seen = x.read(queue);
        CHECK(seen == ints(5));
    } catch (const cleat::Error& error) {
        CHECK_ERROR(throw error, "cancelled", "add");
        CHECK(x.read(test::after_cancellation(queue)) == ints(0));
    }
    CHECK(y.read(test::after_cancellation(queue)) == ints(0));
}

TEST_CASE("commands fail behind a loss until it has been seen") {
    SKIP_UNLESS(test::runs_on("Portable"), "PoCL is known to cancel all that is behind a cancelled command");
    const test::Work work;
    const Queue queue{work.context};
    const Buffer x{queue, ints(0)};
    const UserEvent gate{work.context};
    queue.barrier(gate);
    x.fill(queue, 1);
    x.fill(queue, 2);
    gate.fail(CL_OUT_OF_RESOURCES);
    static_cast<void>(x.fill(queue.async(), 3));
    CHECK(queue.marker().info<CL_EVENT_COMMAND_EXECUTION_STATUS>() < CL_COMPLETE);
    CHECK_ERROR(x.read(Queue{work.context}.async(queue.marker())).get(), "failed");
    CHECK(x.read(queue) == ints(0));
}

TEST_CASE("a blocking command that is cancelled throws") {
    NEEDS_THREADS();
    const test::Work work;
    const Queue queue{work.context};
    const Buffer x{queue, ints(3)};
    const UserEvent gate{work.context};
    queue.barrier(gate);
    auto reader = std::async(std::launch::async, [&] {
        try {
            return x.read(queue);
        } catch (const cleat::Error&) {
            return ints(3);
        }
    });
    reader.wait_for(std::chrono::milliseconds{50});
    gate.fail(CL_OUT_OF_RESOURCES);
    CHECK(reader.get() == ints(3));
}

TEST_CASE(
    "a cancelled command loses no earlier work, running or gated, and needs no report if it was given the event") {

    const test::Work work;
    const Queue queue{work.context, {.out_of_order = GENERATE(false, true)}};
    const Buffer x{queue, ints(0)};
    const UserEvent late{work.context};
    const bool gated = GENERATE(false, true);
    SKIP_UNLESS(!gated || !test::runs_on("Oclgrind"), "Oclgrind forgets what is ahead of a cancelled command");
    if (gated)
        queue.barrier(late);
    work.add(queue, 4, x, 1, work.slow);
    {
        const UserEvent dropped{work.context};
        static_cast<void>(cleat::sequence(queue.async(dropped), [&](const Queue& on) { work.add(on, 4, x, 10, 0); }));
    }
    auto result = x.read(queue.async());
    late.complete();
    try {
        const std::vector<int> seen = result.get();
        CHECK(seen == ints(1));
    } catch (const cleat::Error&) { // a driver may cancel only once it comes to the command, and the read with it
        CHECK_FALSE(test::runs_on("Portable"));
    }
    CHECK(x.read(test::after_cancellation(queue)) == ints(1));
}

TEST_CASE("a callback runs for a command that fails, and its captures are freed") {
    const test::Work work;
    const Queue queue{work.context};
    const UserEvent gate{work.context};
    const Event filled = Buffer<int>{work.context, 4}.fill(queue.async(gate), 1);
    auto codes = std::make_shared<std::array<std::atomic<cl_int>, 2>>();
    gate.on_complete([codes](cl_int code) { (*codes)[0] = code; });
    filled.on_complete([codes](cl_int code) { (*codes)[1] = code; });
    gate.fail(CL_OUT_OF_RESOURCES);
    CHECK_ERROR(filled.wait(), "failed");
    for (int tries = 0; tries < 2000 && codes.use_count() != 1; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    CHECK(codes.use_count() == 1);
    CHECK((*codes)[0] < 0);
    CHECK((*codes)[1] < 0);
}

TEST_CASE("an out-of-order queue lets go of finished commands while one is pending") {
    SKIP_UNLESS(test::runs_on("Portable"), "only PoCL is known to run a command ahead of a gated one");
    struct Counted : std::vector<int> {
        std::shared_ptr<int> count;
    };
    const Queue queue{test::context(), {.out_of_order = true}};
    const Buffer<int> x{test::context(), 4};
    const UserEvent gate{test::context()};
    const Event held = Buffer<int>{test::context(), 4}.write(queue.async(gate), ints(1));
    const auto count = std::make_shared<int>();
    for (int round = 0; round < 200; ++round)
        x.write(queue.async(), Counted{ints(round), count}).wait();
    CHECK(count.use_count() < 5);
    gate.complete();
}

TEST_CASE("out-of-order mode is the same whichever way it is asked for") {
    SKIP_UNLESS((test::device().version() >= cleat::Version{2, 0}), "queue properties need OpenCL 2.0");
    const Queue named{test::context(), {.out_of_order = true}};
    const Queue raw{
        test::context(), test::device(), {}, {{CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}}};
    CHECK(raw.info<CL_QUEUE_PROPERTIES>() == named.info<CL_QUEUE_PROPERTIES>());
    CHECK(raw.options().out_of_order == named.options().out_of_order);
}

TEST_CASE("a buffer is freed once it is dropped after a launch") {
    const test::Work work;
    const Queue queue{work.context};
    std::atomic<bool> freed{false};
    {
        const Buffer x{queue, ints(0)};
        const auto note = [](cl_mem, void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; };
        REQUIRE(clSetMemObjectDestructorCallback(x.native(), note, &freed) == CL_SUCCESS);
        work.add(queue, 4, x, 1, 0);
        queue.finish();
    }
    for (int tries = 0; tries < 1000 && !freed; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    CHECK(freed.load());
}
