#include "checked.hpp"

#include <cleat/memory/detail/check/check_memory.hpp>
#include <cleat/program/detail/check/shadow.hpp>

#include <future>
#include <thread>

using test::checked;
using test::Floats;

TEST_CASE("a write beside any kind of memory throws, and spoils nothing else") {
    NEEDS_GUARDS();
    const auto& [context, queue, program, poke, relay, ratio, bump] = checked();
    const std::size_t step = cleat::slice_alignment<float>(context);
    const cleat::Buffer whole{queue, Floats(3 * step, 1)};
    const cleat::Pool pool{queue};
    Floats host(1000, 1);
    const auto check = [&, &queue = queue, &poke = poke](const auto& argument, int size) {
        for (const int at : {size, -1, size + 16'000, -16'000})
            CHECK_ERROR(poke(queue, 1, argument, at, 9),
                        "element " + std::to_string(at) + " of " + std::to_string(size) + " ");
    };
    check(whole.slice(step, 5), 5);
    check(whole.slice(step, 3).sub_buffer(), 3);
    check(pool.allocate<float>(1001), 1001);
    check(cleat::Array{queue, host}, 1000);
    check(cleat::inout(host), 1000);
    check(cleat::Buffer{context, cleat::borrow(host)}, 1000);
    check(cleat::Buffer<float>{context, 300'001}, 300'001); // this one is copied back whole
    CHECK(whole.read(queue) == Floats(3 * step, 1));
    CHECK(host == Floats(1000, 1));
}

TEST_CASE("the guards reach as far as the range suggests") {
    NEEDS_GUARDS();
    const test::Checked& on = checked();
    const cleat::Program program{on.context, R"(
        kernel void copy(global const float* in, global float* out) { out[get_global_id(0)] = in[get_global_id(0)]; }
        kernel void wide(global float4* all) { all[get_global_id(0)] = 1; })"};
    const cleat::Kernel copy{program, "copy"}, wide{program, "wide"};
    const cleat::Buffer in{on.queue, Floats(300'000, 2)}, out{on.queue, Floats(300'000)}, few{on.queue, Floats(4)};
    CHECK_ERROR(copy(on.queue, out.size_bytes(), in, out), "argument 2", "wrote element 300000 of 300000");
    CHECK((out.read(on.queue) == Floats(300'000, 2)));
    CHECK_ERROR(copy(on.queue, in.size(), in, few), "argument 2", "wrote element 4 of 4");
    CHECK_ERROR(copy(on.queue, cleat::Range{8}.offset(200'000), in, few), "wrote element 200000 of 4");
    CHECK_ERROR(wide(on.queue, out.size(), out), "wrote element 300000 of 300000");

    const cleat::Queue small{on.context};
    cleat::detail::Internals::state(small).limits.max_allocation = 200'000;
    CHECK_ERROR(on.poke(small, 100'000, few, 4, 1), "wrote element 4 of 4");
}

TEST_CASE("a write to an empty buffer throws, and a kernel that tests the pointer still gets null") {
    NEEDS_GUARDS();
    const test::Checked& on = checked();
    const cleat::Buffer<float> none{on.context, 0}, some{on.queue, Floats(4)};
    CHECK_ERROR(on.poke(on.queue, 1, none, 0, 1), "kernel \"poke\", argument 1", "wrote element 0 of 0");
    CHECK_ERROR(on.relay(on.queue, 1, some.slice(2, 0), some, 1), "argument 1", "wrote element 0 of 0");
    CHECK_ERROR(on.bump(on.queue, 1, cleat::Array<int>{on.queue, 0}, 3), "wrote element 3 of 0");
    CHECK_ERROR(cleat::for_each(on.queue, 1, cleat::Snippet{"p[i] = 7;"}.writing("p", some.slice(2, 0))),
                "element 0 of 0");
    CHECK(some.read(on.queue) == Floats(4));

    const cleat::Program program{on.context, R"(
        int is_given(global float* pointer) { return pointer != 0; }
        kernel void direct(global float* maybe, global float* out) { out[0] = maybe ? 1 : 2; }
        kernel void indirect(global float* passed, global float* out) { out[1] = is_given(passed) ? 1 : 2; })"};
    const cleat::Program converting{on.context, R"(
        kernel void convert(global float* bias, global float* out) { bool has = bias; out[2] = has ? 1 : 3; })"};
    cleat::Kernel{converting, "convert"}(on.queue, 1, none, some);
    cleat::Kernel{program, "direct"}(on.queue, 1, none, some);
    cleat::Kernel{program, "indirect"}(on.queue, 1, none, some);
    CHECK(some.read(on.queue) == Floats{2, 2, 3, 0});
}

TEST_CASE("a small table that a large range only reads gets no long guard") {
    constexpr std::size_t items = 1 << 22;
    CHECK(cleat::detail::overrun_for(64, 16, items, false) == 0);
    CHECK(cleat::detail::overrun_for(4 * items / 2, 4, items, false) == 4 * items / 2);
}

TEST_CASE("a kernel may not change a read_only buffer or an in() argument") {
    NEEDS_GUARDS();
    const test::Checked& on = checked();
    for (const std::size_t size : {std::size_t{4}, std::size_t{300'000}}) {
        const Floats host(size, 1);
        const cleat::Buffer table{on.queue, host, {.access = cleat::Access::read_only}};
        CHECK_ERROR(on.poke(on.queue, 1, table, 3, 2), "argument 1", "wrote element 3 of", "read_only");
        CHECK_ERROR(on.poke(on.queue, 1, table.slice(0, 3), 2, 2), "wrote element 2 of 3", "read_only");
        CHECK_ERROR(on.poke(on.queue, 1, cleat::in(host), 1, 2), "wrote element 1 of", "in()");
        const cleat::UserEvent gate{on.context};
        const cleat::Event late = on.poke(on.queue.async(gate), 1, table, 0, 2);
        gate.complete();
        CHECK_ERROR(late.wait(), "wrote element 0 of", "read_only");
        on.poke(on.queue, 1, table, 3, 1); // the parameter need not be const
        CHECK((table.read(on.queue) == host));
    }
}

TEST_CASE("every way to launch is inspected") {
    NEEDS_GUARDS();
    const test::Checked& on = checked();
    const cleat::Buffer x{on.queue, Floats(4)};
    const cleat::TypedKernel<cleat::Buffer<float>, int, float> typed{on.program, "poke"};
    const cleat::Queue unordered{on.context, {.out_of_order = true}};
    CHECK_ERROR(on.poke(on.queue.async(), 1, x, 4, 1), "element 4 of 4");
    CHECK_ERROR(on.poke(unordered.async(), 1, x, 4, 1), "element 4 of 4");
    CHECK_ERROR(on.poke(on.queue, cleat::each(1009), x, 4, 1), "element 4 of 4");
    CHECK_ERROR(typed.bind(1, x, 4, 1)(on.queue), "element 4 of 4");
    CHECK_ERROR(on.poke(on.queue, 1, cleat::Arguments{}.set("out", x).set(1, 4).set(2, 1)), "at index 0", "4 of 4");
    CHECK_ERROR(cleat::for_each(on.queue, 2, cleat::Snippet{"p[i + 1] = 7;"}.writing("p", x.slice(1, 2))),
                "for_each, the snippet's range \"p\": wrote element 2 of 2");
    CHECK(x.read(on.queue) == Floats{0, 0, 7, 0});
    CHECK(on.poke(on.queue.async(), 1, x, 3, 1).status() == cleat::EventStatus::complete);
}

TEST_CASE("behind an unset user event, the next wait, finish or blocking command throws, once") {
    NEEDS_GUARDS();
    const test::Checked& on = checked();
    const cleat::Buffer x{on.queue, Floats(4)};
    for (const int way : {0, 1, 2, 3}) {
        CAPTURE(way);
        const cleat::UserEvent gate{on.context};
        const cleat::Event done = on.poke(on.queue.async(gate), 1, x, 5, 1);
        on.poke(on.queue, 1, x, 1, way);
        gate.complete();
        CHECK_ERROR(way == 0   ? done.wait()
                    : way == 1 ? on.queue.finish()
                    : way == 2 ? static_cast<void>(x.read(on.queue))
                               : on.poke(on.queue, 1, x, 0, 0),
                    "element 5 of 4");
        CHECK(x.read_at(on.queue, 1) == static_cast<float>(way));
    }
}

TEST_CASE("a fault that nothing waits for is logged when its queue ends") {
    NEEDS_GUARDS();
    const test::LogCapture log;
    {
        const cleat::Queue queue{checked().context};
        const cleat::UserEvent gate{checked().context};
        checked().poke(queue.async(gate), 1, cleat::Buffer<float>{checked().context, 2}, 2, 1);
        gate.complete();
    }
    CHECK(log.holds("wrote element 2 of 2"));
}

TEST_CASE("arguments that overlap still do, and a handle is a whole buffer") {
    const test::Checked& on = checked();
    const std::size_t step = cleat::slice_alignment<float>(on.context);
    for (const std::size_t size : {2 * step, std::size_t{300'000}}) {
        const cleat::Buffer x{on.queue, Floats(size)};
        on.relay(on.queue, 1, x, x.slice(step, size - step), step);
        CHECK(x.read_at(on.queue, 0) == 5);
        CHECK(x.info<CL_MEM_ASSOCIATED_MEMOBJECT>() == nullptr);
        CHECK(x.info<CL_MEM_SIZE>() == x.size_bytes());

        x.fill(on.queue, 0);
        on.relay(on.queue, 1, x, cleat::Buffer<float>::retain(x.native()).slice(step, 1), step);
        CHECK(x.read_at(on.queue, 0) == 5);
    }
}

TEST_CASE("threads and queues that write different parts of one buffer lose nothing") {
    NEEDS_THREADS();
#ifdef __SANITIZE_THREAD__
    SKIP_UNLESS(false,
                "the check copies all of the buffer while another queue writes a part, and then ignores that part");
#endif
    const test::Checked& on = checked();
    constexpr int rounds = 30;
    const cleat::Buffer counts{on.queue, std::vector<int>(300'000)};
    std::vector<std::thread> threads;
    for (const int index : {0, 1, 2})
        threads.emplace_back([&, index] {
            const cleat::Queue queue = index == 0 ? cleat::Queue{on.context} : on.queue;
            for (int round = 0; round < rounds; ++round)
                index == 2 ? counts.write_at(queue, index, counts.read_at(queue, index) + 1)
                           : on.bump(queue, 1, counts, index);
        });
    for (std::thread& thread : threads)
        thread.join();
    CHECK(counts.slice(0, 4).read(on.queue) == std::vector{rounds, rounds, rounds, 0});
}

TEST_CASE("launches that change the same elements at once lose nothing") {
    NEEDS_THREADS();
    const test::Checked& on = checked();
    const cleat::Buffer count{on.queue, std::vector{0}};
    const auto bump_often = [&] {
        const cleat::Kernel own{on.program, "bump"};
        for (int round = 0; round < 100; ++round)
            own(on.queue, 1, count, 0);
    };
    std::thread other{bump_often};
    bump_often();
    other.join();
    CHECK(count.read_at(on.queue, 0) == 200);

    const std::array queues{on.queue, cleat::Queue{on.context, {.out_of_order = true}}};
    const cleat::UserEvent gate{on.context};
    std::vector<cleat::Event> all;
    for (std::size_t round = 0; round < 8; ++round)
        all.push_back(on.bump(queues[round % 2].async(gate), 1000, count, 0));
    gate.complete();
    cleat::wait_all(all);
    CHECK(count.read_at(on.queue, 0) == 8200);
}

TEST_CASE("a callback may use a buffer that a launch is waiting for") {
    NEEDS_THREADS();
    const test::Checked& on = checked();
    const cleat::Buffer<int> large{on.context, 4 << 20}, seen{on.context, 1};
    std::promise<cleat::Event> copied;
    large.fill(on.queue.async(), 7).on_complete([&](cl_int) {
        copied.set_value(large.slice(1, 1).copy_to(on.queue.async(), seen));
    });
    on.bump(on.queue, 1, large, 0);
    copied.get_future().get().wait();
    CHECK(seen.read_at(on.queue, 0) + large.read_at(on.queue, 0) == 15);
}

TEST_CASE("a kernel may wait for the host through shared virtual memory") {
    SKIP_UNLESS(cleat::svm_level(test::device()) == cleat::SvmLevel::atomics, "the device has no SVM atomics");
    const test::Checked& on = checked();
    const cleat::SvmBuffer flag{on.queue, std::vector{0}, cleat::SvmLevel::atomics};
    const cleat::Buffer x{on.queue, Floats(1)};
    cleat::Kernel{on.program, "spin"}(on.queue, 1, flag);
    on.poke(on.queue, 1, x, 1, 0);
    *static_cast<volatile int*>(flag.native()) = 1;
    CHECK_ERROR(on.queue.finish(), "element 1 of 1");
}

TEST_CASE("a large buffer takes one more copy, which launches reuse and allocated_bytes leaves out") {
    NEEDS_GUARDS();
    const test::Checked& on = checked();
    auto& memory = on.context.slot<cleat::detail::CheckMemory>();
    const cleat::Buffer<float> in{on.queue, Floats(1 << 20)}, out = in.clone(on.queue);
    const std::size_t allocated = on.context.allocated_bytes();
    memory.free_idle();
    for (int round = 0; round < 3; ++round)
        on.relay(on.queue, 1, out, in, 1);
    CHECK(memory.idle_bytes() > out.size_bytes());
    CHECK(memory.idle_bytes() < out.size_bytes() * 8 / 7);
    CHECK(on.context.allocated_bytes() == allocated);
}

TEST_CASE("a launch on slices of a large arena copies only the slices") {
    const test::Checked& on = checked();
    auto& memory = on.context.slot<cleat::detail::CheckMemory>();
    const cleat::Buffer<float> arena{on.context, 4 << 20};
    const auto first = arena.slice(0, 64), last = arena.slice(3 << 20, 64);
    last.fill(on.queue, 7);
    memory.free_idle();
    on.relay(on.queue, 1, first, last, 1);
    CHECK(memory.idle_bytes() < arena.size_bytes() / 16);
    CHECK(first.slice(0, 2).read(on.queue) == Floats{7, 5});
}

TEST_CASE("with no room for the guards, a launch warns and runs") {
    const cleat::Queue queue{checked().context};
    cleat::detail::Internals::state(queue).limits.max_allocation = 8;
    const cleat::Buffer x{queue, Floats(4)};
    const test::LogCapture log;
    checked().poke(queue, 1, x, 3, 2);
    CHECK(log.holds("runs unguarded"));
    CHECK(x.read_at(queue, 3) == 2);
}

TEST_CASE("an unknown value of the variable lists the right ones") {
    CHECK_ERROR(test::checked_context("yes"), "CLEAT_CHECK", "\"yes\"", "0, 1 or nan");
    CHECK(cleat::detail::Internals::state(test::checked_context("0")).check == cleat::detail::CheckMode::off);
}

// The test check.oclgrind runs this one, and reads Oclgrind's reports.
TEST_CASE("Oclgrind sees the ends of a slice and of a pooled block", "[.strays]") {
    const test::Checked& on = checked();
    const cleat::Buffer x{on.queue, Floats(100)};
    on.poke(on.queue, 1, x.slice(0, 4), 4, 1);
    const cleat::Buffer<float> pooled = cleat::Pool{on.queue}.allocate<float>(1001);
    on.relay(on.queue, 1, x, pooled, 1);
    on.ratio(on.queue, cleat::Range{1}.offset(1001), pooled, cleat::Buffer<cleat::float3>{on.context, 1002});
    CHECK(x.read_at(on.queue, 4) == 0);
}
