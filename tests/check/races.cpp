#include "checked.hpp"

#include <future>

namespace {

/// A buffer and two queues of a checked context.
struct TwoQueues {
    const test::Checked& on = test::checked();
    cleat::Queue first{on.context}, second{on.context};
    std::size_t half = cleat::slice_alignment<float>(on.context);
    cleat::Buffer<float> x{first, test::Floats(2 * half, 1)}, other{first, test::Floats(1)};
    test::LogCapture log;

    void write() const { on.poke(first, 1, x, 0, 2); }
    [[nodiscard]] cleat::Event write_async() const { return on.poke(first.async(), 1, x, 0, 2); }
    void read() const { static_cast<void>(x.read(second)); }
    [[nodiscard]] bool has_raced() const { return log.holds("a race between two queues"); }
};

} // namespace

TEST_CASE("two queues that use a buffer with nothing between them get a warning") {
    const TwoQueues rig;
    SECTION("a launch, then a read") {
        rig.write();
        rig.read();
        rig.read();
        CHECK(rig.log.holds("a command to read a buffer after kernel \"poke\", argument 1"));
        CHECK(rig.log.text().find("a race") == rig.log.text().rfind("a race"));
    }
    SECTION("an event that is not passed on") {
        const cleat::Event unused = rig.write_async();
        static_cast<void>(rig.x.map_read(rig.second));
    }
    SECTION("a launch, then a launch that reads") {
        rig.write();
        rig.on.relay(rig.second, 1, rig.other, rig.x, 0);
    }
    SECTION("a launch that reads, then a write") {
        rig.on.relay(rig.first, 1, rig.other, rig.x, 0);
        rig.x.write_at(rig.second, 1, 3);
    }
    SECTION("an algorithm, then a rectangle") {
        cleat::generate(rig.first, rig.x, "1");
        rig.x.copy_to(rig.second, rig.other, {.size = {1, 1}});
    }
    SECTION("a wait for the wrong queue") {
        rig.write();
        rig.second.finish();
        rig.read();
    }
    CHECK(rig.has_raced());
}

TEST_CASE("queues that are in order, or that keep to their own parts, get no warning") {
    TwoQueues rig;
    SECTION("finish") {
        rig.write();
        rig.first.finish();
        rig.read();
    }
    SECTION("a blocking command") {
        rig.write();
        static_cast<void>(rig.other.read(rig.first));
        rig.read();
    }
    SECTION("a wait") {
        rig.write_async().wait();
        rig.read();
    }
    SECTION("a barrier, by way of a third queue") {
        rig.write();
        const cleat::Queue third{rig.on.context};
        rig.second.barrier(third.marker(rig.first.marker()));
        rig.read();
    }
    SECTION("a callback") {
        std::promise<void> done;
        rig.write_async().on_complete([&](cl_int) { done.set_value(); });
        done.get_future().wait();
        rig.read();
    }
    SECTION("a user event") {
        const cleat::UserEvent gate{rig.on.context};
        const cleat::Event late = rig.on.poke(rig.first.async(gate), 1, rig.x, 0, 2);
        rig.read();
        gate.complete();
    }
    SECTION("a raw handle") {
        cl_command_queue raw = rig.first.native();
        rig.write();
        clFinish(raw);
        rig.read();
    }
    SECTION("the end of a queue, and a synchronous queue") {
        rig.write();
        rig.first = cleat::Queue{rig.on.context, {.synchronous = true}};
        static_cast<void>(rig.write_async());
        rig.read();
    }
    SECTION("different slices") {
        rig.on.poke(rig.first, 1, rig.x.slice(0, rig.half), 0, 2);
        rig.x.write_at(rig.second, rig.half, 3);
    }
    SECTION("an Array") {
        const cleat::Array<float> array{rig.first, 4};
        rig.on.poke(rig.first, 1, array, 0, 2);
        rig.on.relay(rig.second, 1, rig.other, array, 0);
    }
    CHECK_FALSE(rig.has_raced());
}
