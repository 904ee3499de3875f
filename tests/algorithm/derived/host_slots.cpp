// Kernels that write their results and their reports of bad indices straight to the host's memory.
#include "records.hpp"

#include <cleat/algorithm/detail/host_slots.hpp>
#include <cleat/runtime/user_event.hpp>
#include <cleat/workspace/array.hpp>

#include <thread>

namespace {

cl_mem CL_API_CALL refuse_to_create(cl_context, cl_mem_flags, cl_bitfield, std::size_t, void*, cl_int* code) {
    *code = CL_OUT_OF_HOST_MEMORY;
    return nullptr;
}

const cleat::Context& direct_context() {
    static const cleat::Context& context = *new cleat::Context{test::device()};
    return context;
}

bool can_write_to_host() {
    return test::algorithm_config_of(cleat::Queue{direct_context()}).create_host_buffer != nullptr;
}

/// A new queue with three elements, and good and bad indices into them.
struct DirectQueue {
    cleat::Queue queue{direct_context()};
    cleat::Buffer<int> in{queue, std::vector{5, 6, 7}}, out{queue, std::vector{0, 0, 0}};
    cleat::Buffer<int> good{queue, std::vector{2, 0, 1}}, bad{queue, std::vector{0, 3, -1}};

    void gather(const cleat::Buffer<int>& indices) const { cleat::gather(queue, indices, in, out); }
    [[nodiscard]] cleat::detail::PendingErrors& errors() const { return cleat::detail::Internals::state(queue).errors; }
};

} // namespace

TEST_CASE("a report that kernels write to the host needs no event, and each blocking call throws it once") {
    SKIP_UNLESS(can_write_to_host(), "this driver's kernels may not write to a mapped buffer");
    const DirectQueue on;
    on.gather(on.good);
    CHECK(on.errors().has_unmarked());
    on.queue.finish();
    CHECK_FALSE(on.errors().has_verdicts());

    const std::vector<std::function<void()>> waits{[&] { on.queue.finish(); }, [&] { on.queue.marker().wait(); },
                                                   [&] { static_cast<void>(on.out.read(on.queue)); },
                                                   [&] { static_cast<void>(cleat::reduce(on.queue, on.in)); }};
    for (const auto& wait : waits) {
        on.gather(on.good);
        on.gather(on.bad);
        cleat::scatter(on.queue, on.in.slice(0, 1), on.bad.slice(2, 1), on.out);
        CHECK_ERROR(wait(), "gather: element 1 of the indices is 3");
        CHECK_ERROR(wait(), "scatter: element 0 of the indices is -1");
        wait();
        CHECK(cleat::reduce(on.queue, on.out) == 5 + 5 + 6);
    }
}

TEST_CASE("a report that kernels write to the host reaches other queues, and does not wait for a later user event") {
    SKIP_UNLESS(can_write_to_host(), "this driver's kernels may not write to a mapped buffer");
    const DirectQueue on, other;
    on.gather(on.bad);
    CHECK_ERROR(on.out.read(other.queue.async(on.queue.marker())).get(), "gather: element 1");
    on.queue.finish();

    cleat::Array<int> array{on.queue, 3};
    cleat::gather(on.queue, on.bad, on.in, array);
    cleat::transform(other.queue, array, array, "x + 1");
    CHECK_ERROR(array.view(), "gather: element 1");
    on.queue.finish();

    on.gather(on.bad);
    const cleat::Event after = on.queue.marker();
    const cleat::UserEvent start{direct_context()};
    on.queue.barrier(start);
    on.gather(on.good);
    CHECK_ERROR(after.wait(), "gather: element 1");
    CHECK(cleat::reduce(other.queue, other.in) == 18);
    start.complete();
    CHECK(on.out.read(on.queue) == std::vector{7, 5, 6});
}

TEST_CASE("more calls than there are slots on the host keep their own reports") {
    SKIP_UNLESS(can_write_to_host(), "this driver's kernels may not write to a mapped buffer");
    const DirectQueue on;
    for (int turn = 1; turn <= 700; ++turn)
        on.gather(turn % 300 == 0 ? on.bad : on.good);
    CHECK_ERROR(on.queue.finish(), "element 1 of the indices is 3");
    CHECK_ERROR(on.queue.finish(), "element 1 of the indices is 3");
    on.queue.finish();

    const std::size_t n = 1 << 20;
    std::vector<int> indices = test::iota<int>(n);
    const cleat::Buffer all{on.queue, indices}, out = all.clone(on.queue);
    cleat::gather(on.queue, all, on.in, out);
    CHECK_ERROR(on.queue.finish(), "element 3 of the indices is 3,");
}

TEST_CASE("a call that throws an earlier error does not lose its slot on the host") {
    SKIP_UNLESS(can_write_to_host(), "this driver's kernels may not write to a mapped buffer");
    const DirectQueue on;
    for (std::size_t turn = 0; turn < cleat::detail::host_slot_count; ++turn) {
        on.gather(on.bad);
        CHECK_ERROR(cleat::reduce(on.queue, on.in), "gather: element 1");
    }
    on.queue.finish();
    std::vector<std::shared_ptr<cleat::detail::HostSlot>> slots;
    while (auto slot = direct_context().slot<cleat::detail::HostSlots>().for_kernels(
               cleat::detail::Internals::state(on.queue), test::algorithm_config_of(on.queue).create_host_buffer))
        slots.push_back(std::move(slot));
    CHECK(slots.size() == cleat::detail::host_slot_count);
}

TEST_CASE("threads that share a queue get their own results on the host, and every report") {
    SKIP_UNLESS(can_write_to_host(), "this driver's kernels may not write to a mapped buffer");
    const DirectQueue on;
    std::atomic<int> right{0}, thrown{0};
    const auto counting_errors = [&](const auto& call) {
        try {
            call();
        } catch (const cleat::Error&) {
            ++thrown;
        }
    };
    const auto in_threads = [](const auto& work) {
        std::vector<std::thread> threads;
        threads.reserve(4);
        for (int index = 0; index < 4; ++index)
            threads.emplace_back([&work, index] {
                for (int turn = 0; turn < 50; ++turn)
                    work(50 * index + turn);
            });
        for (std::thread& thread : threads)
            thread.join();
    };
    in_threads([&](int number) { right += cleat::reduce(on.queue, on.in, number) == 18 + number; });
    CHECK(right == 200);
    in_threads([&](int number) {
        on.gather(number % 20 == 0 ? on.bad : on.good);
        if (number % 3 == 0)
            static_cast<void>(on.queue.marker());
        counting_errors([&] { on.queue.finish(); });
    });
    for (int left = 0; left < 10; ++left)
        counting_errors([&] { on.queue.finish(); });
    CHECK(thrown == 10);
}

TEST_CASE("algorithms read their results and reports if the driver has no host memory for kernels") {
    SKIP_UNLESS(!test::simulated(), "Oclgrind objects to a plain load beside atomic operations");
    const cleat::Queue queue{test::device()};
    test::algorithm_config_of(queue).create_host_buffer = refuse_to_create;
    const cleat::Buffer in{queue, std::vector{5, 6, 7}}, out = in.clone(queue);
    CHECK(cleat::reduce(queue, in) == 18);
    cleat::gather(queue, in, in, out);
    CHECK_ERROR(queue.finish(), "element 0 of the indices is 5");
}
