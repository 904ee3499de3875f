#include "support/test.hpp"

#include <cleat/memory/buffer.hpp>
#include <cleat/runtime/user_event.hpp>

#include <future>
#include <thread>

using namespace std::chrono_literals;

TEST_CASE("an asynchronous command waits for a user event without blocking") {
    const cleat::Queue queue{test::context()};
    const cleat::Buffer buffer{queue, std::vector<int>(64, 1)};
    const cleat::UserEvent gate{queue.context()};
    const cleat::Event filled = buffer.fill(queue.async(gate), 7);
    CHECK(filled.status() != cleat::EventStatus::complete);
    gate.complete();
    filled.wait();
    CHECK(filled.status() == cleat::EventStatus::complete);
    CHECK(buffer.read(queue) == std::vector<int>(64, 7));
    CHECK_ERROR(gate.complete(), "twice");
    CHECK_ERROR(gate.fail(1), "negative");
}

TEST_CASE("a failed command surfaces at wait and get") {
    const cleat::Queue queue{test::device()};
    const cleat::Buffer<int> buffer{queue.context(), 64};
    const cleat::UserEvent gate{queue.context()};
    auto pending = buffer.read(queue.async(gate));
    gate.fail(CL_OUT_OF_RESOURCES);
    CHECK_ERROR(gate.wait(), "failed");
    CHECK(gate.status() == cleat::EventStatus::failed);
    CHECK_ERROR(pending.get(), "failed");
}

TEST_CASE("events are waited for one by one, in ranges, and across queues") {
    const cleat::Queue first{test::context()};
    const cleat::Queue second{test::context()};
    const cleat::Buffer<int> buffer{test::context(), 256};
    const std::vector<cleat::Event> halves{buffer.slice(0, 128).fill(first.async(), 1),
                                           buffer.slice(128, 128).fill(first.async(), 2)};
    auto pending = buffer.read(second.async(halves));
    cleat::wait_all(pending.event(), halves, second.marker(halves), second.barrier());
    const std::vector<int> result = pending.get();
    CHECK(std::accumulate(result.begin(), result.end(), 0) == 128 * 3);
    CHECK_FALSE(pending);
    CHECK_ERROR(pending.get(), "Future", "empty");

    const cleat::Queue elsewhere{test::device()};
    CHECK_ERROR(elsewhere.marker(halves), "another context");
    CHECK_ERROR(buffer.fill(first.async(cleat::Event{}), 0), "Event", "empty");
}

TEST_CASE("a profiling queue gives times, and another says how to get them") {
    const cleat::Queue timed{test::context(), test::device(), {.profiling = true}};
    const cleat::Buffer<int> buffer{test::context(), 1 << 14};
    const cleat::Event event = buffer.write(timed.async(), test::iota<int>(1 << 14));
    if (test::early_rusticl()) {
        CHECK_ERROR(event.times(), "does not time commands");
        return;
    }
    const cleat::EventTimes times = event.times();
    CHECK(times.queued <= times.started);
    CHECK(event.duration() == times.ended - times.started);
    CHECK(event.duration() >= 0ns);
    SKIP_UNLESS(!test::runs_on("Oclgrind"), "Oclgrind profiles every queue");
    CHECK_ERROR(buffer.fill(test::queue().async(), 1).duration(), "profiling = true");
}

TEST_CASE("a callback runs once, and what it throws goes to the log") {
    const test::LogCapture log;
    const cleat::Queue queue{test::context()};
    const cleat::Buffer<int> buffer{test::context(), 16};
    std::promise<cl_int> called;
    auto result = called.get_future();
    const cleat::Event event = buffer.fill(queue.async(), 1);
    event.on_complete([](cl_int) { throw std::runtime_error{"from the callback"}; });
    event.on_complete([called = std::move(called)](cl_int code) mutable { called.set_value(code); });
    REQUIRE(result.wait_for(20s) == std::future_status::ready);
    CHECK(result.get() == CL_SUCCESS);
    for (int tries = 0; tries < 2000 && !log.holds("from the callback"); ++tries)
        std::this_thread::sleep_for(10ms);
    CHECK(log.holds("from the callback"));
}

TEST_CASE("plain commands keep their order on an out-of-order queue") {
    const cleat::Queue queue{test::context(), {.out_of_order = true}};
    const cleat::Buffer<int> a{test::context(), 4096};
    const cleat::Buffer<int> b{test::context(), 4096};
    for (int round = 0; round < 20; ++round) {
        static_cast<void>(a.fill(queue.async(), -1));
        a.fill(queue, round);
        a.copy_to(queue, b);
        REQUIRE(b.read(queue.async()).get() == std::vector<int>(4096, round));
    }
}

TEST_CASE("a synchronous queue finishes every command") {
    const cleat::Queue queue{test::context(), {.synchronous = true}};
    const cleat::Buffer<int> buffer{test::context(), 1 << 16};
    CHECK(buffer.fill(queue.async(), 3).info<CL_EVENT_COMMAND_EXECUTION_STATUS>() == CL_COMPLETE);
    buffer.fill(queue, 4);
    CHECK(buffer.read_at(test::queue(), 5) == 4);
}

TEST_CASE("a queue takes extra properties from OpenCL 2.0 on") {
    const auto make = [] {
        return cleat::Queue{test::context(), test::device(), {}, {{CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE}}};
    };
    if (test::device().version() < cleat::Version{2, 0})
        CHECK_ERROR(make(), "OpenCL 2.0");
    else
        CHECK((make().info<CL_QUEUE_PROPERTIES>() & CL_QUEUE_PROFILING_ENABLE) != 0);
}

TEST_CASE("the error for a queue property that the device lacks names the property and the remedy") {
    SKIP_UNLESS((test::device().version() >= cleat::Version{2, 0}), "queue properties need OpenCL 2.0");
    const auto make = [](cl_ulong name, cl_ulong value) {
        return cleat::Queue{test::context(), test::device(), {}, {{name, value}}};
    };
    SKIP_UNLESS(!test::runs_on("NVIDIA"), "NVIDIA's driver ignores a queue property that it does not know");
    CHECK_ERROR(make(0x7777, 16), test::device().name(), "0x7777 = 0x10", "leave out");
    if (!test::device().has_extension("cl_khr_throttle_hints"))
        CHECK_ERROR(make(0x1097, 1), "CL_QUEUE_THROTTLE_KHR", "has_extension(\"cl_khr_throttle_hints\")");
    constexpr cl_ulong on_device = 1 << 2;
    if (cleat::detail::query_or<cl_uint>(test::device().native(), cleat::detail::later::device_max_on_device_queues) ==
        0)
        CHECK_ERROR(make(CL_QUEUE_PROPERTIES, on_device | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE), "CL_QUEUE_ON_DEVICE",
                    "from the host");
}

TEST_CASE("a sequence is one command with one event") {
    const cleat::Queue queue{test::context()};
    const cleat::Buffer<int> a{test::context(), 32};
    const cleat::Buffer<int> b{test::context(), 32};
    const cleat::UserEvent gate{test::context()};
    const cleat::Event done = cleat::sequence(queue.async(gate), [&](const cleat::Queue& on) {
        a.fill(on, 5);
        a.copy_to(on, b);
    });
    CHECK(done.status() != cleat::EventStatus::complete);
    gate.complete();
    CHECK(b.read(test::queue().async(done)).get() == std::vector<int>(32, 5));
}

TEST_CASE("a queue may end while its work waits for a user event") {
    SKIP_UNLESS(!test::runs_on("Oclgrind"), "Oclgrind runs a queue's work when it is released");
    const cleat::Buffer<int> buffer{test::context(), 512};
    const cleat::UserEvent gate{test::context()};
    cleat::Event written;
    {
        const cleat::Queue queue{test::context()};
        written = buffer.write(queue.async(gate), test::iota<int>(512));
    }
    gate.complete();
    written.wait();
    CHECK(buffer.read(test::queue()) == test::iota<int>(512));
}

TEST_CASE("a command fails with an event that has failed already, and those behind a failed gate end") {
    const cleat::Queue queue{test::device()};
    const cleat::Buffer<int> buffer{queue.context(), 64};
    const cleat::UserEvent gate{queue.context()};
    const cleat::Event filled = buffer.fill(queue.async(gate), 1);
    static_cast<void>(buffer.fill(queue.async(), 2));
    buffer.fill(queue, 3);
    gate.fail(CL_OUT_OF_RESOURCES);
    CHECK_ERROR(filled.wait(), "failed");
    auto pending = buffer.read(queue.async(filled));
    CHECK_ERROR(pending.get(), "failed");
    CHECK_ERROR(buffer.map(queue.async(filled)).get(), "failed");
    CHECK_ERROR(queue.marker(gate), "failed");
}

TEST_CASE("wrapping a user event that is already set holds nothing back") {
    const cleat::UserEvent gate{test::context()};
    gate.complete();
    const cleat::Event wrapped = cleat::Event::retain(gate.native());
    CHECK(!cleat::detail::UserEventTracker::of(test::context().native())->has_pending());
}
