#include "records.hpp"

#include <cleat/algorithm/detail/scratch_store.hpp>
#include <cleat/runtime/user_event.hpp>
#include <cleat/workspace/array.hpp>

#include <thread>

namespace {

/// Three elements, with good and bad indices into them.
struct ThreeElements {
    cleat::Queue queue;
    cleat::Buffer<int> in{queue, std::vector{5, 6, 7}}, out{queue, std::vector{0, 0, 0}};
    cleat::Buffer<int> good{queue, std::vector{2, 0, 1}}, bad{queue, std::vector{0, 3, -1}};
};

cleat::Queue new_queue(const cleat::QueueOptions& options = {}) {
    return cleat::Queue{test::own_rig().queue.context(), options};
}

} // namespace

TEST_CASE("a bad index is thrown once, by the queue's next blocking call") {
    for (const bool out_of_order : {false, true}) {
        const ThreeElements on{new_queue({.out_of_order = out_of_order})};
        cleat::gather(on.queue, on.bad, on.in, on.out);
        CHECK_ERROR(on.out.read(on.queue), "gather: element 1 of the indices is 3", "out of range for 3 elements");
        CHECK(on.out.read(on.queue) == std::vector{5, 0, 0});

        cleat::scatter(on.queue, on.in.slice(0, 1), on.bad.slice(2, 1), on.out);
        cleat::gather(on.queue, on.good, on.in, on.out);
        CHECK_ERROR(on.queue.finish(), "scatter: element 0 of the indices is -1");
        CHECK(on.out.read(on.queue) == std::vector{7, 5, 6});

        cleat::gather(on.queue, on.bad, on.in.slice(0, 0), on.out);
        CHECK_ERROR(on.queue.finish(), "element 0 of the indices is 0", "for 0 elements");
        cleat::gather(on.queue, on.bad, on.in, on.bad);
        CHECK_ERROR(on.queue.finish(), "element 1 of the indices is 3");
    }
    const ThreeElements on{new_queue({.synchronous = true})};
    CHECK_ERROR(cleat::gather(on.queue, on.bad, on.in, on.out), "element 1 of the indices is 3");
}

TEST_CASE("the event of a call with a bad index throws, even after its queue has thrown or is gone") {
    std::optional<ThreeElements> on{{new_queue()}};
    CHECK_ERROR(cleat::gather(on->queue.async(), on->bad, on->in, on->out).wait(), "element 1 of the indices is 3");
    on->queue.finish();

    const cleat::Event event = cleat::scatter(on->queue.async(), on->in, on->bad, on->out);
    CHECK_ERROR(on->queue.finish(), "scatter: element 1");
    on.reset();
    CHECK_ERROR(event.wait(), "scatter: element 1");
}

TEST_CASE("a queue that waits for a call with a bad index reports it") {
    const ThreeElements on{new_queue()};
    const cleat::Queue other = new_queue();
    const cleat::Event gathered = cleat::gather(on.queue.async(), on.bad, on.in, on.out);
    CHECK_ERROR(cleat::reduce(other.async(gathered), on.out).get(), "gather: element 1");
}

TEST_CASE("a call that checks indices does not block behind a user event, and can be cancelled") {
    const ThreeElements on{new_queue()};
    const cleat::UserEvent first{on.queue.context()};
    const cleat::Event gathered = cleat::gather(on.queue.async(first), on.good, on.in, on.out);
    cleat::gather(on.queue, on.bad, on.in, on.out);
    CHECK(gathered.status() < cleat::EventStatus::complete);
    first.complete();
    CHECK_ERROR(on.queue.finish(), "element 1 of the indices is 3");
    gathered.wait();

    SKIP_UNLESS(!test::simulated(), "Oclgrind runs an algorithm that was cancelled");
    const cleat::UserEvent second{on.queue.context()};
    const cleat::Event cancelled = cleat::gather(on.queue.async(second), on.bad, on.in, on.out);
    second.fail(CL_INVALID_OPERATION);
    CHECK_ERROR(cancelled.wait(), "an event that it waited for");
    on.queue.finish();
}

TEST_CASE("the first of many bad indices is reported, with its whole value", "[kernels]") {
    for (const test::Rig& rig : test::both_rigs()) {
        CAPTURE(rig.name);
        const std::size_t n = test::some_size();
        const cleat::Buffer in{rig.queue, test::random_items(n)}, out = in.clone(rig.queue);
        for (const std::size_t first : {n - 1, n / 2, std::size_t{0}}) {
            std::vector<cl_long> indices = test::iota<cl_long>(n);
            for (std::size_t i = first; i < n; ++i)
                indices[i] = -(cl_long{1} << 40) * static_cast<cl_long>(i + 1) - indices[i];
            const cleat::Buffer on_indices{rig.queue, indices};
            const std::string message =
                "element " + std::to_string(first) + " of the indices is " + std::to_string(indices[first]) + ",";
            CHECK_ERROR(cleat::gather(rig.queue.async(), on_indices, in, out).wait(), message);
            CHECK_ERROR(cleat::scatter(rig.queue.async(), in, on_indices, out).wait(), message);
        }
    }
}

TEST_CASE("a bad offset is reported", "[kernels]") {
    for (const test::Rig& rig : test::both_rigs()) {
        CAPTURE(rig.name);
        const cleat::Queue& queue = rig.queue;
        const cleat::Buffer data{queue, std::vector{1, 2, 3, 4, 5, 6}}, sums{queue, std::vector{0, 0, 0}};
        const auto check = [&](const std::vector<int>& host, const std::string& message) {
            const cleat::Buffer offsets{queue, host};
            cleat::segmented_reduce(queue, data, offsets, sums);
            CHECK_ERROR(queue.finish(), "segmented_reduce: " + message);
            CHECK_ERROR(cleat::segmented_sort(queue.async(), data, offsets).wait(), "segmented_sort: " + message);
        };
        check({-1, 2, 9, 6}, "element 0 of the offsets is -1, which is out of range for 6 elements");
        check({0, 2, 4, 7}, "element 3 of the offsets is 7, which is out of range for 6 elements");
        check({0, 6, 4, 1}, "element 2 of the offsets is 4, which is less than the one before");
    }
}

TEST_CASE("a report is not mistaken for a later call's when the stamps run out") {
    const ThreeElements on{new_queue()};
    for (const cl_uint left : {7U, 3U}) {
        cleat::detail::Scratch scratch{on.queue};
        const cl_uint stamp = scratch.stamped(cleat::detail::ScratchUse::report, 1, 0).second;
        static_cast<void>(scratch.stamped(cleat::detail::ScratchUse::report, 1, CL_UINT_MAX - left - stamp));
        scratch.end({});
        for (int turn = 0; turn < 2; ++turn) {
            CHECK_ERROR(cleat::gather(on.queue.async(), on.bad, on.in, on.out).wait(), "element 1 of the indices is 3");
            cleat::gather(on.queue.async(), on.good, on.in, on.out).wait();
        }
    }
}

TEST_CASE("a queue that never blocks keeps few verdicts") {
    const ThreeElements on{new_queue()};
    cleat::detail::PendingErrors& errors = cleat::detail::Internals::state(on.queue).errors;
    cleat::Event last;
    for (int turn = 0; turn < 40; ++turn) {
        cleat::gather(on.queue, on.good, on.in, on.out);
        last = cleat::gather(on.queue.async(), on.bad, on.in, on.out);
        while (last.status() < cleat::EventStatus::complete)
            on.queue.flush();
    }
    CHECK(errors.awaiting_verdict().size() <= 18);
    CHECK_ERROR(last.wait(), "element 1");
    for (int failure = 0; failure < 16; ++failure)
        CHECK_ERROR(on.queue.finish(), "element 1");
    on.queue.finish();
}

TEST_CASE("each of many calls in flight gets its own report") {
    const ThreeElements on{new_queue()};
    const cleat::UserEvent start{on.queue.context()};
    std::vector<cleat::Event> events{start};
    for (std::size_t turn = 1; turn < 300; ++turn)
        events.push_back(
            cleat::gather(on.queue.async(events.back()), turn % 140 == 0 ? on.bad : on.good, on.in, on.out));
    start.complete();
    CHECK_ERROR(events[140].wait(), "element 1 of the indices is 3");
    CHECK_ERROR(events[280].wait(), "element 1 of the indices is 3");
    on.queue.finish();
}

TEST_CASE("threads that share a queue each learn of their own bad index") {
    NEEDS_THREADS();
    const cleat::Queue queue = new_queue();
    std::vector<ThreeElements> sets;
    for (int index = 0; index < 4; ++index)
        sets.emplace_back(ThreeElements{queue}).bad.write_at(queue, 1, 10 + index);
    std::atomic<int> right{0};
    std::vector<std::thread> threads;
    for (std::size_t index = 0; index < sets.size(); ++index)
        threads.emplace_back([&, index, &on = sets[index]] {
            for (int turn = 0; turn < 20; ++turn) {
                try {
                    cleat::gather(queue.async(), on.bad, on.in, on.out).wait();
                } catch (const cleat::Error& error) {
                    right += std::string{error.what()}.find("is " + std::to_string(10 + index)) != std::string::npos;
                }
            }
        });
    for (std::thread& thread : threads)
        thread.join();
    CHECK(right == 80);
    queue.finish();
}

TEST_CASE("a bad index reaches whoever uses its result through another queue") {
    const ThreeElements on{new_queue()};
    const cleat::Queue other = new_queue();
    cleat::gather(on.queue, on.bad, on.in, on.out);
    CHECK_ERROR(on.out.read(other.async(on.queue.marker())).get(), "gather: element 1");
    on.queue.finish();

    cleat::Array<int> array{on.queue, 3};
    cleat::gather(on.queue, on.bad, on.in, array);
    cleat::transform(other, array, array, "x + 1");
    CHECK_ERROR(array.view(), "gather: element 1");
    on.queue.finish();
}
