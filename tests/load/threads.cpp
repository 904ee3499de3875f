#include "program/source/scratch.hpp"

#include <cleat/memory/pool.hpp>
#include <cleat/program/kernel.hpp>

#include <future>
#include <latch>

namespace {

constexpr unsigned thread_count = 16;

const cleat::Program& shared_program() {
    static const cleat::Program program{test::context(), R"(
        kernel void affine(global uint* out, global const uint* in, uint a, uint b) {
            size_t i = get_global_id(0);
            out[i] = a * in[i] + b;
        }
        kernel void count(global uint* total) { atomic_inc(total); })"};
    return program;
}

std::vector<unsigned> affine_on_host(std::size_t count, unsigned a, unsigned b) {
    std::vector<unsigned> values = test::iota<unsigned>(count);
    for (unsigned& value : values)
        value = a * value + b;
    return values;
}

/// Starts all threads at once, and checks that `is_right(thread, round)` holds in every round of each.
/// Catch2's own checks may be used on one thread only.
template <class Round>
void check_on_all_threads(unsigned rounds, Round is_right) {
    std::latch start{thread_count};
    const auto run = [&](unsigned thread) {
        start.arrive_and_wait();
        unsigned right = 0;
        for (unsigned round = 0; round < rounds; ++round)
            right += is_right(thread, round) ? 1U : 0U;
        return right;
    };
    std::vector<std::future<unsigned>> results(thread_count);
    for (unsigned thread = 0; thread < thread_count; ++thread)
        results[thread] = std::async(std::launch::async, run, thread);
    for (auto& result : results)
        result.wait();
    for (auto& result : results)
        CHECK(result.get() == rounds);
}

} // namespace

TEST_CASE("sixteen threads launch one kernel on shared queues, each with its own arguments") {
    NEEDS_THREADS();
    constexpr std::size_t size = 1031;
    const cleat::Queue queues[] = {cleat::Queue{test::context()}, cleat::Queue{test::context()},
                                   cleat::Queue{test::context(), {.out_of_order = true}}};
    const cleat::Kernel affine{shared_program(), "affine"};
    const cleat::Buffer input{queues[0], test::iota<unsigned>(size)};
    check_on_all_threads(40, [&](unsigned thread, unsigned round) {
        const cleat::Queue& queue = queues[(thread + round) % 3];
        const cleat::Buffer<unsigned> out{test::context(), size};
        affine(queue, round % 2 == 0 ? cleat::Range{size} : cleat::each(size), out, input, thread, round);
        return out.read(queue) == affine_on_host(size, thread, round);
    });
}

TEST_CASE("sixteen threads chain asynchronous commands across shared queues") {
    NEEDS_THREADS();
    constexpr std::size_t size = 256;
    const cleat::Queue transfers{test::context()};
    const cleat::Queue compute{test::context()};
    const cleat::Kernel affine{shared_program(), "affine"};
    check_on_all_threads(40, [&](unsigned thread, unsigned round) {
        const cleat::Buffer<unsigned> in{test::context(), size};
        const cleat::Buffer<unsigned> out{test::context(), size};
        const cleat::Event sent = in.write(transfers.async(), affine_on_host(size, 1, thread));
        const cleat::Event ran = affine(compute.async(sent), size, out, in, round, 7);
        static_cast<void>(out.read(transfers.async(ran))); // dropped early, so another thread may free its vector
        return out.read(transfers.async(ran)).get() == affine_on_host(size, round, round * thread + 7);
    });
}

TEST_CASE("no launch of a bound kernel is lost among sixteen threads") {
    NEEDS_THREADS();
    const cleat::Queue queue{test::context()};
    const cleat::Buffer total{queue, std::vector{0U}};
    const auto count = cleat::Kernel{shared_program(), "count"}.bind(64, total);
    check_on_all_threads(50, [&](unsigned, unsigned round) {
        count(queue);
        return total.read_at(queue, 0) >= 64 * (round + 1);
    });
    CHECK(total.read_at(queue, 0) == 64 * 50 * thread_count);
}

TEST_CASE("sixteen threads never hold the same block of a pool") {
    NEEDS_THREADS();
    constexpr std::size_t limit = 16384;
    const cleat::Queue queue{test::context(), {.out_of_order = GENERATE(false, true)}};
    const cleat::Pool pool{queue, {.max_held_bytes = limit}};
    const cleat::Kernel affine{shared_program(), "affine"};
    const cleat::Buffer input{queue, test::iota<unsigned>(1024)};
    check_on_all_threads(30, [&](unsigned thread, unsigned round) {
        const std::size_t size = std::size_t{256} << (thread + round) % 3;
        const cleat::Buffer<unsigned> out = pool.allocate<unsigned>(size);
        { // the block goes back while its work is still queued
            const cleat::Buffer<unsigned> step = pool.allocate<unsigned>(size);
            affine(queue, cleat::Range{size}.group(16), step, input, thread, 0);
            affine(queue, cleat::Range{size}.group(16), out, step, 1, round);
        }
        if (round == thread)
            pool.trim();
        return out.read(queue) == affine_on_host(size, thread, round) && pool.held_bytes() <= limit;
    });
    pool.trim();
    CHECK(pool.held_bytes() == 0);
}

TEST_CASE("sixteen threads fill, read and empty one disk cache") {
    NEEDS_THREADS();
    constexpr unsigned variants = 2;
    const scratch::Cache cache;
    const cleat::Queue queue{test::context()};
    const auto build = [](unsigned variant) {
        return cleat::Program{test::context(),
                              cleat::Source{"kernel void k(global uint* out, uint x) { *out = x + VARIANT; }"}.define(
                                  "VARIANT", variant)};
    };
    const auto builds_right = [&](unsigned thread, unsigned round) {
        const unsigned variant = (thread + round) % variants;
        const cleat::Buffer<unsigned> out{test::context(), 1};
        cleat::Kernel{build(variant), "k"}(queue, 1, out, 100 * thread);
        return out.read_at(queue, 0) == 100 * thread + variant;
    };
    const test::LogCapture log;
    check_on_all_threads(2, builds_right);
    REQUIRE(cache.files().size() == variants);
    for (unsigned variant = 0; variant < variants; ++variant)
        CHECK(build(variant).from_cache());

    // With room for one entry, each store evicts what other threads are reading.
    const test::ScopedVariable room{"CLEAT_CACHE_SIZE", std::to_string(file_size(cache.files()[0]) * 3 / 2)};
    remove(cache.files()[0]);
    check_on_all_threads(2, builds_right);
    CHECK(cache.files().size() <= 1);
    INFO(log.text());
    CHECK_FALSE(log.holds("damaged"));
}
