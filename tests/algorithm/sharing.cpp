#include "algorithm/rigs.hpp"

#include <cleat/runtime/user_event.hpp>

#include <thread>

namespace {

/// Sorts, scans and sums on the queue with no wait in between, and says whether all came out right.
bool chain_is_right(const cleat::Queue& queue, std::size_t n) {
    std::vector<cl_uint> host = test::random_bits<cl_uint>(n);
    const cleat::Buffer data{queue, host};
    const cleat::Event sorted = cleat::sort(queue.async(), data);
    const cleat::Event scanned = cleat::inclusive_scan(queue.async(sorted), data, data);
    cleat::Future<cl_uint> sum = cleat::reduce(queue.async(scanned), data);
    static_cast<void>(cleat::reduce(queue.async(scanned), data, 1U)); // reuses the scratch of the result above
    cleat::sort(queue, data);

    std::sort(host.begin(), host.end());
    std::inclusive_scan(host.begin(), host.end(), host.begin());
    std::sort(host.begin(), host.end());
    return sum.get() == std::accumulate(host.begin(), host.end(), 0U) && data.read(queue) == host;
}

} // namespace

TEST_CASE("asynchronous algorithms chain on an out-of-order queue") {
    const cleat::Queue queue{test::own_rig().queue.context(), {.out_of_order = true}};
    CHECK(chain_is_right(queue, test::some_size()));
}

TEST_CASE("threads run algorithms at once, on their own queues and on a shared one") {
    SKIP_UNLESS(!test::simulated(), "Oclgrind is not thread-safe");
    const cleat::Queue shared = test::own_rig().queue;
    std::atomic<int> right{0};
    std::vector<std::thread> threads;
    for (std::size_t index = 0; index < 4; ++index)
        threads.emplace_back([&, index] {
            const cleat::Queue queue = index < 2 ? shared : cleat::Queue{shared.context()};
            for (std::size_t round = 0; round < 8; ++round)
                right += chain_is_right(queue, 5000 + 1000 * round + index) ? 1 : 0;
        });
    for (std::thread& thread : threads)
        thread.join();
    CHECK(right == 32);
}

TEST_CASE("an algorithm that waits for an event holds up no other queue") {
    const cleat::Queue free = test::own_rig().queue;
    const cleat::Queue held{free.context()};
    const cleat::Buffer a{free, std::vector{1U, 2U, 3U}};
    const cleat::Buffer b{free, std::vector{10U, 20U}};
    CHECK(cleat::reduce(free, a) == 6);
    const cleat::UserEvent user_event{free.context()};
    cleat::Future<cl_uint> pending = cleat::reduce(held.async(user_event), a);
    CHECK(cleat::reduce(free, b) == 30);
    a.write(free, std::vector{4U, 5U, 6U});
    user_event.complete();
    CHECK(pending.get() == 15);
}

TEST_CASE("an algorithm's event spans its kernels") {
    SKIP_UNLESS(test::device().platform().name() != "rusticl", "Rusticl reports no real times");
    const cleat::Queue queue{test::own_rig().queue.context(), {.profiling = true}};
    const cleat::Buffer data{queue, test::random_bits<cl_uint>(test::some_size())};
    CHECK(cleat::sort(queue.async(), data).duration() > std::chrono::microseconds{5});
}

TEST_CASE("a sort keeps one extra copy, which later calls and other queues reuse") {
    SKIP_UNLESS(!test::simulated(), "the input is too long to simulate");
    const cleat::Context context = test::own_rig().queue.context();
    const std::size_t n = 1 << 22;
    const cleat::Buffer<cl_uint> data{context, n};
    cleat::release_scratch(context);
    const std::size_t before = context.allocated_bytes();
    std::set<std::size_t> seen;
    const std::vector queues{cleat::Queue{context}, cleat::Queue{context}};
    for (const cleat::Queue& queue : queues) {
        data.fill(queue, 1);
        cleat::sort(queue, data);
        // After finish(), Rusticl may still report the queue's events as running.
        cleat::sort(queue.async(), data).wait();
        seen.insert(context.allocated_bytes() - before);
    }
    CAPTURE(seen);
    CHECK(*seen.rbegin() <= *seen.begin() + 2 * 4096); // the second queue may have small buffers of its own
    CHECK(*seen.begin() >= 4 * n);
    CHECK(*seen.begin() <= 5 * n + 3 * 4096); // two tables, and the block that stands in for a null buffer
    cleat::release_scratch(context);
    CHECK(context.allocated_bytes() == before);
}

TEST_CASE("kernels are built once, and they and the scratch end with their context") {
    struct Witness {
        explicit Witness(const cleat::Context&) {}
        std::shared_ptr<int> alive = std::make_shared<int>();
    };
    std::weak_ptr<int> alive;
    {
        const cleat::Queue queue{test::device()};
        alive = queue.context().slot<Witness>().alive;
        const cleat::Buffer data{queue, std::vector{3, -1, 2}};
        cleat::sort(queue, data);
        CHECK(data.read(queue) == std::vector{-1, 2, 3});
        const std::size_t built = queue.context().slot<cleat::detail::AlgorithmPrograms>().size();
        cleat::sort(queue.async(), data.slice(1, 2)).wait();
        CHECK(queue.context().slot<cleat::detail::AlgorithmPrograms>().size() == built);
    }
    CHECK(alive.expired());
}
