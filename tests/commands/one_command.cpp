// What cleat makes of several calls to the driver is one command to the other threads that share its queue.

#include "commands/support.hpp"

namespace {

/// The ways to share a queue in which commands keep their order.
struct Sharing {
    bool out_of_order;
    bool async;
};

#define EACH_SHARING()                                                                                                 \
    const Sharing sharing = GENERATE(Sharing{false, false}, Sharing{false, true}, Sharing{true, false});               \
    CAPTURE(sharing.out_of_order, sharing.async)

/// `step(on, round)` leaves all elements of `x` equal. Counts the copies of `x`, made meanwhile, in which they are not.
template <class T, class Step>
int torn_copies(const cleat::Buffer<T>& x, Sharing sharing, unsigned rounds, Step step) {
    const cleat::Queue queue{x.context(), {.out_of_order = sharing.out_of_order}};
    x.fill(queue, T{});
    std::vector<cleat::Buffer<T>> copies(x.size() < test::staged_size ? 8 : 2);
    for (cleat::Buffer<T>& copy : copies)
        copy = cleat::Buffer<T>{x.context(), x.size()};
    int torn = 0;
    test::race(
        rounds,
        [&](unsigned round) {
            test::in_form(sharing.async, queue, [&](const auto& on) { return step(on, round); });
            if (round % 4 == 3) // PoCL is very slow with a long out-of-order queue
                queue.finish();
        },
        [&] {
            for (const cleat::Buffer<T>& copy : copies)
                x.copy_to(queue, copy);
            for (const cleat::Buffer<T>& copy : copies)
                torn += test::is_uniform(copy.read(queue)) ? 0 : 1;
        });
    return torn;
}

/// Counts the rounds in which `is_whole(queue)` is false, while another thread keeps adding 1 to all of `x`.
template <class IsWhole>
int torn_results(const cleat::Buffer<unsigned>& x, Sharing sharing, unsigned rounds, IsWhole is_whole) {
    const cleat::Queue queue{x.context(), {.out_of_order = sharing.out_of_order}};
    const cleat::Kernel affine = test::affine_kernel(x.context());
    const auto add = [&] { affine(queue, cleat::Range{x.size()}.group(64), x, 1, 1, 0); };
    x.fill(queue, 0);
    add();
    queue.finish();
    int torn = 0;
    test::race(
        rounds, [&](unsigned) { torn += is_whole(queue) ? 0 : 1; },
        [&] {
            for (int launch = 0; launch < 4; ++launch)
                add();
            queue.finish();
        });
    return torn;
}

} // namespace

TEST_CASE("launches over each or tuned from two threads do not interleave their pieces") {
    NEEDS_SHARED_QUEUES();
    WITH_DEADLINE();
    const test::Untuned untuned;
    const bool tunes = GENERATE(false, true);
    const bool profiling = GENERATE(false, true); // tuned() then times its trials on the queue itself
    EACH_SHARING();
    CAPTURE(tunes, profiling);
    const cleat::Queue queue{test::context(), {.profiling = profiling, .out_of_order = sharing.out_of_order}};
    const cleat::Program program{test::context(), test::affine_source};
    const cleat::Buffer x{queue, test::Uints(test::prime_size, 1)};
    const cleat::Range range = tunes ? cleat::tuned(x.size()) : cleat::each(x.size());
    const auto launch_many = [&](unsigned a, unsigned b) {
        const cleat::Kernel affine{program, "affine"}; // its own, as a kernel's lock would keep the threads apart
        for (unsigned round = 0; round < 200; ++round) {
            test::in_form(sharing.async, queue, [&](const auto& on) { return affine(on, range, x, a, b, 0); });
            if (round % 20 == 0) // tuned() plans further trials once the earlier ones have ended
                queue.finish();
        }
    };
    auto adding = std::async(std::launch::async, launch_many, 1, 1);
    launch_many(3, 0);
    adding.get();
    CHECK(test::is_uniform(x.read(queue)));
}

TEST_CASE("another thread's copy sees all of a launch over each or tuned or none of it") {
    NEEDS_SHARED_QUEUES();
    WITH_DEADLINE();
    const test::Untuned untuned;
    const bool tunes = GENERATE(false, true);
    EACH_SHARING();
    CAPTURE(tunes);
    const cleat::Kernel affine = test::affine_kernel(test::context());
    const cleat::Buffer<unsigned> x{test::context(), test::prime_size};
    const cleat::Range range = tunes ? cleat::tuned(x.size()) : cleat::each(x.size());
    CHECK(torn_copies(x, sharing, 200, [&](const auto& on, unsigned) { return affine(on, range, x, 1, 1, 0); }) == 0);
}

TEST_CASE("another thread's copy sees all of a fill with 12-byte elements or none of it") {
    NEEDS_SHARED_QUEUES();
    WITH_DEADLINE();
    EACH_SHARING();
    const cleat::Buffer<test::Triple> x{test::context(), 100};
    CHECK(torn_copies(x, sharing, 60, [&](const auto& on, unsigned round) {
              return x.fill(on, test::Triple{round, round + 1, round + 2});
          }) == 0);
}

TEST_CASE("another thread's copy sees all of a staged write or none of it") {
    NEEDS_SHARED_QUEUES();
    NEEDS_STAGING();
    WITH_DEADLINE();
    EACH_SHARING();
    const cleat::Buffer<unsigned> x{test::staging_context(), test::staged_size};
    CHECK(torn_copies(x, sharing, 12, [&](const auto& on, unsigned round) {
              return x.write(on, test::Uints(x.size(), round + 1));
          }) == 0);
}

TEST_CASE("a staged read sees all of another thread's launch or none of it") {
    NEEDS_SHARED_QUEUES();
    NEEDS_STAGING();
    WITH_DEADLINE();
    EACH_SHARING();
    const cleat::Buffer<unsigned> x{test::staging_context(), test::staged_size};
    CHECK(torn_results(x, sharing, 8, [&](const cleat::Queue& queue) {
              return test::is_uniform(sharing.async ? x.read(queue.async()).get() : x.read(queue));
          }) == 0);
}

TEST_CASE("an algorithm of several passes sees all of another thread's launch or none of it") {
    NEEDS_SHARED_QUEUES();
    WITH_DEADLINE();
    EACH_SHARING();
    const cleat::Buffer<unsigned> x{test::context(), 1 << 18}, sums{test::context(), x.size()};
    CHECK(torn_results(x, sharing, 40, [&](const cleat::Queue& queue) {
              test::in_form(sharing.async, queue, [&](const auto& on) { return cleat::inclusive_scan(on, x, sums); });
              return sums.read_at(queue, x.size() - 1) == sums.read_at(queue, 0) * static_cast<unsigned>(x.size());
          }) == 0);
}

TEST_CASE("a checked launch does not undo another thread's fill or launch") {
    NEEDS_SHARED_QUEUES();
    WITH_DEADLINE();
    static const cleat::Context checked = test::new_context(true);
    EACH_SHARING();
    const cleat::Queue queue{checked, {.out_of_order = sharing.out_of_order}};
    const cleat::Program program{checked, test::affine_source};
    const cleat::Kernel first{program, "affine"}, second{program, "affine"};
    const cleat::Buffer x{queue, test::Uints(test::prime_size)};
    constexpr unsigned rounds = 60, high = 1 << 12; // the launches of `first` count in the bits below `high`
    const auto count = [&](unsigned) {
        test::in_form(sharing.async, queue, [&](const auto& on) { return first(on, x.size(), x, 1, 1, 0); });
    };

    unsigned launches = 0;
    test::race(rounds, count, [&] {
        second(queue, x.size(), x, 1, high, 0);
        ++launches;
    });
    CHECK(test::all_are(x.read(queue), rounds + launches * high));

    unsigned fills = 0, undone = 0;
    test::race(rounds, count, [&] {
        x.fill(queue, ++fills * high);
        const test::Uints seen = x.read(queue);
        undone += test::is_uniform(seen) && seen[0] / high == fills ? 0U : 1U;
    });
    CHECK(undone == 0);
}
