// What launches and transfers cost, counted.
#include "heap.hpp"
#include "sweep.hpp"

#include <cleat/memory/detail/buffer/staging.hpp>

#include <cstring>
#include <thread>

namespace faults {
namespace {

constexpr std::size_t mebibyte = 1 << 20;

/// The only blocks that it can pin are of 32 MiB or less.
constexpr const char* small_card = R"({"CL_DEVICE_MAX_MEM_ALLOC_SIZE": 33554432})";

/// A buffer that is large enough to be staged, and its data.
struct LargeTransfer {
    const Queue& queue;
    Ints host = Ints(8 * mebibyte / sizeof(int) + 5);
    Buffer<int> buffer{queue.context(), host.size()};
    int rounds = 0;

    void round_trips(int count) {
        for (; count > 0; --count) {
            ++rounds;
            for (std::size_t at = 0; at < host.size(); at += 1021)
                host[at] = rounds + static_cast<int>(at);
            buffer.write(queue, host);
            Ints back(host.size());
            buffer.read(queue, back);
            CHECK(std::memcmp(back.data(), host.data(), buffer.size_bytes()) == 0);
        }
    }

    /// Moves just too little for anything to be pinned.
    void approach_staging() {
        for (int round = 0; round < 15; ++round) {
            buffer.write(queue, host);
            buffer.read(queue, host);
        }
    }
};

std::size_t pinned_blocks() { return fake::calls("clEnqueueMapBuffer"); }

} // namespace

TEST_CASE("a launch makes no allocation, no event and no query") {
    const test::ScopedVariable no_trace{"CLEAT_PROFILE", ""};
    fake::load();
    const Bench bench;
    const Queue& queue = bench.queue;
    const Buffer<int> x{bench.context, 4};
    const Buffer<int> y{bench.context, 4};
    const TypedKernel<int, Buffer<int>, Buffer<int>, cl_ulong> typed{bench.program, "add"};
    const auto bound = typed.bind(4, 1, x, y, 4);
    REQUIRE(heap_used_by([&] { return bench.add(queue.async(), 4, 1, x, y, 4); }).blocks > 0);

    const auto check_free = [](std::size_t pieces, auto launch) {
        fake::reset_calls();
        CHECK(heap_used_by(launch).blocks == 0);
        CHECK(fake::calls("clEnqueueNDRangeKernel") == pieces);
        CHECK(fake::total_calls() == pieces + fake::calls("clSetKernelArg"));
        CHECK(fake::live(fake::Kind::event) == 0);
    };
    check_free(1, [&] { bench.add(queue, 4, 1, x, y, cl_ulong{4}); });
    check_free(1, [&] { bench.add(queue, Range{5}.group(4).round_up(), std::size_t{1}, x, y, 4); });
    check_free(1, [&] { typed(queue, {2, 2}, 1, x, y, cl_ulong{4}); });
    check_free(1, [&] { typed(queue, 4, std::size_t{1}, x, y, 4); });
    check_free(1, [&] { bound(queue); });
    Arguments list;
    list.add(1).add(x).set(2, y).set(bench.add.signature().parameters[3].name, 4);
    check_free(1, [&] { bench.add(queue, 4, list); });
    check_free(2, [&] { typed(queue, each(1009), 1, x, y, 4); });

    for (int round = 0; round < 64; ++round)
        bench.add(queue, tuned(4096), 1, x, y, 4);
    queue.finish();
    check_free(1, [&] { bench.add(queue, tuned(4096), 1, x, y, 4); });

    // An event that a command had made would show as its release.
    fake::reset_calls();
    x.fill(queue, 1);
    x.copy_to(queue, y);
    y.write(queue, x.read(queue));
    CHECK(fake::calls("clReleaseEvent") + fake::live(fake::Kind::event) == 0);
}

TEST_CASE("no transfer makes a second copy on the host") {
    fake::load();
    const Bench bench;
    const Queue& queue = bench.queue;
    LargeTransfer large{queue};
    const auto check_lean = [](auto transfer, std::size_t copies = 0) {
        CHECK(heap_used_by(transfer).bytes / mebibyte == copies * 8);
    };
    const auto transfers = [&] {
        check_lean([&] { large.buffer.write(queue, large.host); });
        check_lean([&] { large.buffer.read(queue, large.host); });
        check_lean([&] { return large.buffer.read(queue); }, 1);
        check_lean([&] { return large.buffer.read(queue.async()).get(); }, 1);
        check_lean([&] { large.buffer.write(queue.async(), borrow(large.host)).wait(); });
        check_lean([&] { large.host = large.buffer.read(queue.async(), std::move(large.host)).get(); });
        Ints given = large.host;
        check_lean([&] { large.buffer.write(queue.async(), std::move(given)).wait(); });
    };
    transfers();
    large.approach_staging();
    large.round_trips(1);
    transfers();

    const Array array{queue, std::move(large.host)};
    check_lean([&] { bench.add(queue, 1, 1, array, array, 1); });
    check_lean([&] { return array.view()[0]; });
}

TEST_CASE("staging pins late, once for each direction, and at most 64 MiB") {
    SKIP_UNLESS(std::thread::hardware_concurrency() > 1, "staging needs two threads");
    fake::load_device(small_card);
    {
        const Bench bench;
        LargeTransfer large{bench.queue};
        large.approach_staging();
        CHECK(pinned_blocks() == 0);
        large.round_trips(2);
        CHECK(pinned_blocks() == 2);
        const Queue other{bench.context};
        LargeTransfer{other}.approach_staging();
        CHECK(pinned_blocks() == 2);
    }
    check_clean();
    STATIC_REQUIRE(2 * 2 * detail::staging_threads * detail::staging_chunk <= 64 * mebibyte);
}

TEST_CASE("staging is left out where it cannot win, or is not wanted") {
    const auto pins = [](const char* device, const QueueOptions& options) {
        fake::load_device(device);
        const Bench bench{options};
        LargeTransfer large{bench.queue};
        large.approach_staging();
        large.round_trips(2);
        return pinned_blocks();
    };
    CHECK(pins(R"({"CL_DEVICE_HOST_UNIFIED_MEMORY": true})", {}) == 0);
    CHECK(pins(R"({"CL_DEVICE_TYPE": "cpu"})", {}) == 0);
    CHECK(pins("{}", {.staging = false}) == 0);

    fake::load();
    const Bench bench;
    const PinnedVector<char> pinned(8 * mebibyte, bench.context);
    const Buffer<char> buffer{bench.context, pinned.size()};
    for (int round = 0; round < 20; ++round)
        buffer.write(bench.queue, pinned);
    CHECK(pinned_blocks() == 1);
    CHECK(fake::calls("clEnqueueWriteBuffer") == 20);
}

TEST_CASE("the plain call serves where pinning fails") {
    SKIP_UNLESS(std::thread::hardware_concurrency() > 1, "staging needs two threads");
    for (const char* call : {"clCreateBuffer", "clEnqueueMapBuffer"}) {
        fake::load();
        {
            const Bench bench;
            LargeTransfer large{bench.queue};
            large.approach_staging();
            fake::fail(call, CL_OUT_OF_HOST_MEMORY);
            fake::reset_calls();
            large.round_trips(3);
            CHECK(fake::calls(call) == 2); // once for each direction, and not at every transfer
            CHECK(fake::calls("clEnqueueWriteBuffer") == 3);
        }
        check_clean();
    }
}

TEST_CASE("any call may fail: staged transfers") {
    SKIP_UNLESS(std::thread::hardware_concurrency() > 1, "staging needs two threads");
    sweep(
        [](const Bench& bench) {
            // Skips the 128 MiB that come before staging, which every run would otherwise move.
            for (detail::Stager& stager : bench.context.slot<detail::Staging>().directions)
                if (pinned_blocks() == 0 && fake::last_failed().empty())
                    static_cast<void>(stager.wants(127 * mebibyte));
            LargeTransfer{bench.queue}.round_trips(1);
        },
        {.repeats = false});
}

TEST_CASE("a large asynchronous transfer is staged by a thread that ends with its queue") {
    SKIP_UNLESS(std::thread::hardware_concurrency() > 1, "staging needs two threads");
    fake::load();
    {
        const Bench bench;
        LargeTransfer large{bench.queue};
        large.approach_staging();
        std::iota(large.host.begin(), large.host.end(), 0);
        large.buffer.write(bench.queue.async(), Ints{large.host}).wait();
        CHECK((large.buffer.read(bench.queue.async()).get() == large.host));
        CHECK(pinned_blocks() == 2);
    }
    check_clean();
}

TEST_CASE("a pool frees what it holds and tries again when the device is full") {
    for (const char* call : {"clCreateBuffer", "clEnqueueFillBuffer"}) { // drivers may allocate at the first use
        fake::load();
        const Bench bench;
        const Pool pool{bench.queue};
        static_cast<void>(pool.allocate<char>(1024));
        REQUIRE(pool.held_bytes() == 1024);
        fake::fail(call, CL_MEM_OBJECT_ALLOCATION_FAILURE, 0, 1);
        const Buffer<char> larger = pool.allocate<char>(4096);
        CHECK(pool.held_bytes() == 0);
        CHECK(fake::live(fake::Kind::memory) == 1);
        fake::fail(call, CL_MEM_OBJECT_ALLOCATION_FAILURE);
        CHECK_ERROR(pool.allocate<char>(4096), "CL_MEM_OBJECT_ALLOCATION_FAILURE");
    }
}

} // namespace faults
