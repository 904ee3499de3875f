// What waits and small writes call on NVIDIA's driver, counted.
#include "support/deadline.hpp"
#include "sweep.hpp"

namespace faults {
namespace {

using namespace std::chrono_literals;

constexpr const char* spinning_driver = R"({"platforms": [{"CL_PLATFORM_NAME": "NVIDIA CUDA", "devices": [{}]}]})";

/// Holds a queue's later commands back as a long kernel would, which cleat cannot see either.
class LongWork {
public:
    explicit LongWork(const Queue& queue) : gate_{clCreateUserEvent(queue.context().native(), nullptr)} {
        REQUIRE(clEnqueueBarrierWithWaitList(queue.native(), 1, &gate_, nullptr) == CL_SUCCESS);
        fake::reset_calls();
    }

    void end() const {
        clSetUserEventStatus(gate_, CL_COMPLETE);
        clReleaseEvent(gate_);
    }

private:
    cl_event gate_;
};

std::size_t polls() { return fake::calls("clGetEventInfo"); }
std::size_t markers() { return fake::calls("clEnqueueMarkerWithWaitList"); }
std::size_t driver_waits() { return fake::calls("clFinish") + fake::calls("clWaitForEvents"); }

/// Blocks until another thread has polled a few times, or has gone into the driver's own wait.
void let_wait_begin() {
    while (polls() < 10 && driver_waits() == 0)
        std::this_thread::sleep_for(100us);
}

/// Repeats the step until it has polled nothing. That usually takes nine steps, and more on a busy machine.
bool stops_polling(const std::function<void()>& step) {
    for (int round = 0; round < 1000; ++round) {
        fake::reset_calls();
        step();
        if (markers() == 0 && polls() <= fake::calls("clWaitForEvents")) // a wait asks how its event has ended
            return true;
    }
    return false;
}

struct WaitKind {
    const char* name;
    void (*wait)(const Queue&, const Buffer<int>&);
};

constexpr WaitKind wait_kinds[] = {
    {"finish", [](const Queue& queue, const Buffer<int>&) { queue.finish(); }},
    {"an event", [](const Queue& queue, const Buffer<int>& x) { x.fill(queue.async(), 1).wait(); }},
    {"a read", [](const Queue& queue, const Buffer<int>& x) { static_cast<void>(x.read(queue)); }},
    {"a write", [](const Queue& queue, const Buffer<int>& x) { x.write_at(queue, 0, 1); }},
    {"a future", [](const Queue& queue, const Buffer<int>& x) { static_cast<void>(x.read(queue.async()).get()); }},
    {"a wrapped event", [](const Queue& queue, const Buffer<int>&) { Event::retain(queue.marker().native()).wait(); }},
    {"wait_for", [](const Queue& queue, const Buffer<int>&) { static_cast<void>(queue.marker().wait_for(1h)); }}};

} // namespace

TEST_CASE("a long wait sleeps outside a driver that spins, even after many short waits for other work") {
    WITH_DEADLINE();
    const WaitKind& kind = wait_kinds[GENERATE(range(std::size_t{0}, std::size(wait_kinds)))];
    INFO(kind.name);
    fake::load(spinning_driver);
    {
        const Bench bench;
        const Buffer<int> x{bench.context, 2};
        for (int round = 0; round < 100; ++round)
            kind.wait(bench.queue, x);

        const LongWork work{bench.queue};
        bench.add(bench.queue, 2, 1, x, x, 2);
        auto waiting = std::async(std::launch::async, [&] { kind.wait(bench.queue, x); });
        let_wait_begin();
        std::this_thread::sleep_for(7ms); // from now on, each pause is over 100 us
        const auto start = std::chrono::steady_clock::now();
        const std::size_t before = polls();
        std::this_thread::sleep_for(7ms);
        const auto during = static_cast<long>(polls() - before);
        CHECK(during <= (std::chrono::steady_clock::now() - start) / 100us + 2);
        CHECK(driver_waits() == 0);
        CHECK(fake::calls("clFlush") > 0);
        CHECK(waiting.wait_for(0s) == std::future_status::timeout);
        work.end();
        waiting.get();
    }
    check_clean();
}

TEST_CASE("waits for short work become the driver's own calls, and poll again after a long wait") {
    WITH_DEADLINE();
    const WaitKind& kind = wait_kinds[GENERATE(0, 1, 2, 3)];
    INFO(kind.name);
    fake::load(spinning_driver);
    const Bench bench;
    const Buffer<int> x{bench.context, 2};
    const auto step = [&] {
        bench.add(bench.queue, 2, 1, x, x, 2);
        kind.wait(bench.queue, x);
    };
    REQUIRE(stops_polling(step));

    const LongWork work{bench.queue};
    auto waiting = std::async(std::launch::async, step);
    while (driver_waits() + fake::calls("clEnqueueReadBuffer") + fake::calls("clEnqueueWriteBuffer") + polls() == 0)
        std::this_thread::sleep_for(100us);
    std::this_thread::sleep_for(2ms);
    work.end();
    waiting.get();
    fake::reset_calls();
    step();
    CHECK(polls() > fake::calls("clWaitForEvents"));
    CHECK(stops_polling(step));
}

TEST_CASE("nothing is polled on a queue with spin, or on a driver that does not spin") {
    const bool spin = GENERATE(true, false);
    if (spin)
        fake::load(spinning_driver);
    else
        fake::load();
    const Bench bench{{.spin = spin}};
    CHECK(bench.queue.options().spin == spin);
    const Buffer<int> x{bench.context, 2};
    fake::reset_calls();
    for (const WaitKind& kind : std::span{wait_kinds}.first(4))
        kind.wait(bench.queue, x);
    CHECK(markers() == 0);
    CHECK(polls() == fake::calls("clWaitForEvents"));
}

TEST_CASE("a wait that polls is not overtaken by another thread's command, and does not wait for it") {
    WITH_DEADLINE();
    const bool reads = GENERATE(true, false);
    CAPTURE(reads);
    fake::load(spinning_driver);
    const Bench bench;
    const Buffer x{bench.queue, Ints{1}};
    const LongWork work{bench.queue};
    int seen = 1;
    auto waiting = std::async(std::launch::async, [&] {
        if (reads)
            seen = x.read_at(bench.queue, 0);
        else
            bench.queue.finish();
    });
    let_wait_begin();
    const UserEvent gate{bench.context};
    x.fill(bench.queue.async(gate), 2);
    work.end();
    CHECK(waiting.wait_for(5s) == std::future_status::ready);
    gate.complete();
    waiting.get();
    CHECK(seen == 1);
    CHECK(x.read_at(bench.queue, 0) == 2);
}

TEST_CASE("a large transfer of pinned memory is polled itself") {
    fake::load(spinning_driver);
    const Bench bench;
    PinnedVector<char> host(64 << 20, bench.context);
    const Buffer<char> x{bench.context, host.size()};
    fake::reset_calls();
    x.read(bench.queue, host);
    CHECK(markers() == 0);
    CHECK(fake::calls("clWaitForEvents") == 1);
}

TEST_CASE("a small asynchronous write is the driver's ordinary call if nothing can change its memory") {
    fake::load(spinning_driver);
    const Bench bench{{.spin = GENERATE(false, true)}};
    const Queue& queue = bench.queue;
    const Buffer<int> x{bench.context, 2};
    Ints host{1, 2};
    const auto is_ordinary = [&](const Async& on) {
        fake::reset_calls();
        x.write(on, borrow(host));
        return fake::calls("clEnqueueWriteBuffer") == 1;
    };
    CHECK(is_ordinary(queue.async()));
    bench.add(queue, 2, 1, x, x, 2);
    CHECK(is_ordinary(queue.async()));

    const Event read = x.read(queue.async(), borrow(host));
    CHECK_FALSE(is_ordinary(queue.async()));
    SECTION("after a wait for the read") { read.wait(); }
    SECTION("after finish") { queue.finish(); }
    SECTION("after a plain read") { CHECK(x.read(queue) == Ints{1, 2}); }
    CHECK(is_ordinary(queue.async()));

    CHECK_FALSE(is_ordinary(queue.async(read)));
    queue.finish();
    CHECK_FALSE(is_ordinary(Queue::retain(queue.native()).async())); // C code may have enqueued a read
    CHECK_FALSE(is_ordinary(queue.async()));
}

TEST_CASE("a pending read keeps the ordinary call only from the writes whose host memory it overlaps") {
    fake::load(spinning_driver);
    const Bench bench;
    const Buffer<int> x{bench.context, 2};
    Ints host(100);
    const auto pair_at = [&](std::size_t first) { return Borrowed{host.data() + first, 2}; };
    const auto is_ordinary = [&](std::size_t first) {
        fake::reset_calls();
        x.write(bench.queue.async(), pair_at(first));
        return fake::calls("clEnqueueWriteBuffer") == 1;
    };
    for (int repeat = 0; repeat < 20; ++repeat)
        for (const std::size_t first : {2U, 10U})
            x.read(bench.queue.async(), pair_at(first));
    for (std::size_t first = 0; first < 6; ++first)
        CHECK(is_ordinary(first) == (first == 0 || first >= 4));

    for (std::size_t first = 0; first < 100; first += 5) // more ranges than are kept apart
        x.read(bench.queue.async(), pair_at(first));
    for (std::size_t first = 0; first < 100; first += 5)
        CHECK_FALSE(is_ordinary(first));

    bench.queue.finish();
    const auto mapping = Buffer<int>{bench.context, 2}.map(bench.queue.async()); // its range is not known
    CHECK_FALSE(is_ordinary(0));
}

TEST_CASE("any call may fail: waits that poll") {
    sweep(
        [](const Bench& bench) {
            const Buffer x{bench.queue, Ints{1, 2}};
            for (const WaitKind& kind : wait_kinds)
                kind.wait(bench.queue, x);
            CHECK_RESULT(x.read(bench.queue) == Ints{1, 1});
        },
        {.description = spinning_driver});
}

TEST_CASE("a finish that polls reports a command that failed on the device") {
    fake::load(spinning_driver);
    const Bench bench;
    fake::fail_on_device("clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES);
    bench.add(bench.queue, 2, 1, nullptr, nullptr, 2);
    CHECK_ERROR(bench.queue.finish(), "finish a queue", "CL_OUT_OF_RESOURCES");
    CHECK(markers() == 1);
}

} // namespace faults
