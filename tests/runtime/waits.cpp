// Waits with a time limit, and waits that poll and sleep.

#include "support/affine.hpp"
#include "support/deadline.hpp"

#include <cleat/memory/buffer.hpp>
#include <cleat/runtime/user_event.hpp>

using namespace std::chrono_literals;

namespace {

/// A queue whose waits are those for a driver that spins, whatever the driver is.
cleat::Queue new_polling_queue(const cleat::Context& context, const cleat::QueueOptions& options = {}) {
    cleat::Queue queue{context, options};
    test::add_quirk(queue, &cleat::detail::Quirks::waits_spin);
    return queue;
}

} // namespace

TEST_CASE("wait_for returns false at the time limit, and true once the command has ended") {
    WITH_DEADLINE();
    const cleat::Queue queue{test::context(), {.spin = GENERATE(false, true)}};
    const cleat::Buffer buffer{queue, std::vector{1, 2, 3}};
    const cleat::UserEvent gate{queue.context()};
    cleat::Future<std::vector<int>> values = buffer.read(queue.async(gate));

    const auto start = std::chrono::steady_clock::now();
    CHECK_FALSE(values.event().wait_for(5ms));
    CHECK(std::chrono::steady_clock::now() - start >= 5ms);
    CHECK_FALSE(values.wait_for(0s));
    CHECK_FALSE(gate.wait_for(-1.5s));

    gate.complete();
    CHECK(gate.wait_for(0s));
    CHECK(values.wait_for(std::chrono::hours::max()));
    CHECK(values.ready());
    CHECK(values.get() == std::vector{1, 2, 3});
    CHECK_ERROR(values.wait_for(1s), "Future", "empty");
    CHECK_ERROR(cleat::Event{}.wait_for(1s), "Event", "empty");
}

TEST_CASE("wait_for starts a command that nothing has flushed, and its results are then there") {
    const cleat::Queue queue{test::context()};
    const cleat::Buffer buffer{queue, test::iota<int>(1000)};
    std::vector<int> host(buffer.size());
    REQUIRE(buffer.read(queue.async(), cleat::borrow(host)).wait_for(20s));
    CHECK(host == test::iota<int>(1000));
}

TEST_CASE("a wait that polls throws when another thread cancels its command") {
    NEEDS_THREADS();
    WITH_DEADLINE();
    const cleat::Queue queue = new_polling_queue(cleat::Context{test::device()});
    const cleat::Buffer<int> buffer{queue.context(), 64};
    const cleat::UserEvent gate{queue.context()};
    const cleat::Event filled = buffer.fill(queue.async(gate), 1);
    const std::future<void> cancelling = std::async(std::launch::async, [&] {
        std::this_thread::sleep_for(5ms);
        gate.fail(CL_OUT_OF_RESOURCES);
    });
    SECTION("wait") { CHECK_ERROR(filled.wait(), "failed"); }
    SECTION("wait_for") { CHECK_ERROR(filled.wait_for(20s), "failed"); }
}

TEST_CASE("each kind of wait gives the results of long and of short kernels, on threads that share a queue") {
    NEEDS_THREADS();
    WITH_DEADLINE();
    static const cleat::Kernel affine = test::affine_kernel(test::context());
    const cleat::QueueOptions options =
        GENERATE(cleat::QueueOptions{}, cleat::QueueOptions{.out_of_order = true},
                 cleat::QueueOptions{.synchronous = true}, cleat::QueueOptions{.spin = true});
    const int threads = test::runs_on("rusticl") ? 1 : GENERATE(1, 3);
    CAPTURE(options.out_of_order, options.synchronous, options.spin, threads);
    const cleat::Queue queue = new_polling_queue(test::context(), options);

    // Returns the value that each wait has shown. Each launch adds 1.
    const auto count_up = [&] {
        const cleat::Buffer x{queue, test::Uints(1)};
        test::Uints seen, host(1);
        for (unsigned round = 0; round < 12; ++round) {
            const auto add = [&] { affine(queue, 1, x, 1, 1, round % 11 == 0 ? 1'000'000 : 0); };
            add();
            seen.push_back(x.read_at(queue, 0));
            add();
            seen.push_back(x.read_at(queue.async(), 0).get());
            add();
            x.read(queue.async(), cleat::borrow(host));
            queue.finish();
            seen.push_back(host[0]);
            add();
            seen.push_back(x.map_read(queue)[0]);
            add();
            x.write_at(queue, 0, seen.back() + 1);
            seen.push_back(x.read_at(test::queue(), 0));
        }
        return seen;
    };
    std::vector<std::future<test::Uints>> counts;
    counts.reserve(static_cast<std::size_t>(threads));
    for (int thread = 0; thread < threads; ++thread)
        counts.push_back(std::async(std::launch::async, count_up));
    for (std::future<test::Uints>& count : counts)
        CHECK(count.get() == test::iota(60, 1U));
}
