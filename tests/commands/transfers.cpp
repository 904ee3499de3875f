// Transfers keep their place among a queue's commands, whatever the driver does with host memory.

#include "commands/support.hpp"

#include <span>

namespace {

/// The personality `discrete` copies small writes early, as NVIDIA's driver does. It cannot take that driver's name,
/// which would bring in PTX, so its queues are told of the behaviour here.
cleat::Queue new_writing_queue(const cleat::QueueOptions& options = {}) {
    cleat::Queue queue{test::context(), options};
    if (test::personality() == "discrete")
        test::add_quirk(queue, &cleat::detail::Quirks::copies_small_writes);
    return queue;
}

} // namespace

TEST_CASE("finish ends after a large asynchronous write and a launch and a large asynchronous read") {
    NEEDS_THREADS();
    SKIP_UNLESS(test::can_stage(), "staging needs a device with memory of its own, and two hardware threads");
    WITH_DEADLINE();
    const cleat::Queue queue{test::context()};
    const cleat::Kernel affine = test::affine_kernel(test::context());
    const cleat::Buffer<unsigned> x{test::context(), 4 << 20};
    for (unsigned round = 0; round < 3; ++round) {
        static_cast<void>(x.write(queue.async(), test::Uints(x.size(), round)));
        affine(queue, cleat::Range{x.size()}.group(64), x, 3, 2, 0);
        auto result = x.read(queue.async());
        queue.finish();
        CHECK(test::all_are(result.get(), 3 * round + 2));
    }
}

TEST_CASE("a write takes its host memory after the read that fills that memory") {
    WITH_DEADLINE();
    static const cleat::Kernel affine = test::affine_kernel(test::context());
    const std::size_t count = GENERATE(1U, 8192U, 8193U); // some drivers copy up to 32 KiB when a write is enqueued
    const bool out_of_order = GENERATE(false, true);
    CAPTURE(count, out_of_order);
    const cleat::Queue queue = new_writing_queue({.out_of_order = out_of_order});
    const cleat::Buffer a{queue, test::Uints(test::prime_size, 5)}, b{queue, test::Uints(count)};
    test::Uints host(a.size());
    const std::span part = std::span{host}.first(count);

    affine(queue, a.size(), a, 3, 2, test::runs_on("Oclgrind") ? 0 : 3'000'000); // keeps the read from being done
    const cleat::Event read = a.read(queue.async(), cleat::borrow(host));
    SECTION("a plain write") { b.write(queue, part); }
    SECTION("a plain write of a rectangle") { b.write(queue, part, {.size = {count, 1}}); }
    SECTION("an asynchronous write") { b.write(queue.async(read), cleat::borrow(part)).wait(); }
    SECTION("an asynchronous write on another queue") {
        b.write(new_writing_queue().async(read), cleat::borrow(part)).wait();
    }
    CHECK(test::all_are(b.read(queue), 17));
}

TEST_CASE("a write takes its host memory after a read that it follows only through its queue") {
    WITH_DEADLINE();
    static const cleat::Kernel affine = test::affine_kernel(test::context());
    const cleat::Queue queue = new_writing_queue(), other{test::context()};
    const cleat::Buffer a{queue, test::Uints(test::prime_size, 5)}, b{queue, test::Uints(2)};
    test::Uints host(b.size());
    const auto read_slowly = [&](const cleat::Queue& on) {
        affine(on, a.size(), a, 3, 2, test::runs_on("Oclgrind") ? 0 : 3'000'000);
        return a.slice(0, host.size()).read(on.async(), cleat::borrow(host));
    };

    SECTION("an earlier read") { read_slowly(queue); }
    SECTION("an earlier read, after a wait for a command before it") {
        const cleat::Event filled = b.fill(queue.async(), 0);
        read_slowly(queue);
        filled.wait();
    }
    SECTION("a barrier for another queue's read") { queue.barrier(read_slowly(other)); }
    SECTION("a command that depends on another queue's read") { b.fill(queue.async(read_slowly(other)), 0); }
    b.write(queue.async(), cleat::borrow(host)).wait();
    CHECK(test::all_are(b.read(queue), 17));
}

TEST_CASE("a launch takes a host argument after the read that fills it") {
    WITH_DEADLINE();
    static const cleat::Kernel affine = test::affine_kernel(test::context());
    const cleat::Queue queue = new_writing_queue();
    const cleat::Buffer a{queue, test::Uints(test::prime_size, 5)};
    test::Uints host(1);

    affine(queue, a.size(), a, 3, 2, test::runs_on("Oclgrind") ? 0 : 3'000'000);
    const cleat::Event read = a.slice(0, 1).read(queue.async(), cleat::borrow(host));
    SECTION("plain") { affine(queue, 1, cleat::inout(host), 1, 100, 0); }
    SECTION("asynchronous") { affine(queue.async(read), 1, cleat::inout(cleat::borrow(host)), 1, 100, 0).wait(); }
    CHECK(host[0] == 117);
}

TEST_CASE("a small asynchronous write takes borrowed memory after its user event and does not block") {
    WITH_DEADLINE();
    const cleat::Queue queue = new_writing_queue();
    const cleat::Buffer x{queue, test::Uints(16)};
    test::Uints host(x.size(), 1);
    const cleat::UserEvent gate{test::context()};
    cleat::Event written;
    {
        const test::Watchdog dog{gate};
        written = x.write(queue.async(gate), cleat::borrow(host));
    }
    std::fill(host.begin(), host.end(), 2);
    gate.complete();
    written.wait();
    CHECK(x.read(queue) == test::Uints(x.size(), 2));
}
