// An Array across queues, devices and threads. A gate holds the first use back, so a missing wait gives a wrong value.
#include "workspace/support.hpp"

#include <thread>

using test::Ints;

TEST_CASE("uses of an Array on different queues keep their order") {
    NEEDS_SIGNATURES();
    const bool out_of_order = GENERATE(false, true);
    const cleat::Queue first{test::context(), {.out_of_order = out_of_order}};
    const cleat::Queue second = out_of_order ? first : cleat::Queue{test::context()};
    const cleat::Kernel add = test::kernel("add");
    const cleat::Kernel copy = test::kernel("copy");
    const cleat::Array array{first, Ints{1, 2}};
    const cleat::Array<int> seen{first, 2};
    copy(first, 2, array, seen);
    first.finish();
    test::Gate gate;
    const auto let_run = [&] {
        second.flush();
        gate.open_late();
    };

    SECTION("a read after a write") {
        add(first.async(gate), 2, 10, array);
        copy(second.async(), 2, array, seen);
        let_run();
        CHECK(test::values(seen) == Ints{11, 12});
    }
    SECTION("a write after a read") {
        copy(first.async(gate), 2, array, seen);
        add(second.async(), 2, 10, array);
        let_run();
        CHECK(test::values(seen) == Ints{1, 2});
        CHECK(test::values(array) == Ints{11, 12});
    }
    SECTION("an upload after a read") {
        copy(first.async(gate), 2, array, seen);
        array.edit()[0] = 5;
        add(second.async(), 2, 10, array);
        let_run();
        CHECK(test::values(seen) == Ints{1, 2});
        CHECK(test::values(array) == Ints{15, 12});
    }
    SECTION("a refused launch does not hide an earlier write") {
        add(first.async(gate), 2, 10, array);
        CHECK_ERROR(test::kernel("mix_in")(second.async(), 2, seen, array, -1), "argument 3");
        copy(second.async(), 2, array, seen);
        let_run();
        CHECK(test::values(seen) == Ints{11, 12});
    }
    SECTION("an edit waits for an upload that still reads the host copy") {
        array.edit()[0] = 5;
        first.barrier(gate);
        copy(first.async(), 2, array, seen);
        std::thread opener{[&] { gate.open_late(); }};
        array.edit()[0] = 6;
        opener.join();
        CHECK(test::values(seen) == Ints{5, 2});
    }
}

TEST_CASE("readers of an Array do not wait for one another") {
    SKIP_UNLESS(test::runs_on("Portable"), "only PoCL is known to run one queue while another is held back");
    const cleat::Queue held{test::context()};
    const cleat::Kernel copy = test::kernel("copy");
    const cleat::Array<int> array{held, 2, 3};
    const cleat::Array<int> late{held, 2};
    const cleat::Array<int> early{test::queue(), 2};
    test::Gate gate;
    copy(held.async(gate), 2, array, late);
    copy(test::queue(), 2, array, early);
    CHECK(test::values(early) == Ints{3, 3});
}

TEST_CASE("random uses of Arrays over queues and devices agree with the host") {
    NEEDS_SIGNATURES();
    const bool two = GENERATE(false, true);
    SKIP_UNLESS(!two || test::two_devices(), "the platform has one device");
    const cleat::Kernel mix_in = two ? test::two_devices().kernel("mix_in") : test::kernel("mix_in");
    const cleat::Context context = mix_in.context();
    const std::vector<cleat::Queue> queues{cleat::Queue{context}, cleat::Queue{context, context.devices().back()},
                                           cleat::Queue{context, {.out_of_order = true}}};
    constexpr std::size_t n = 32;
    std::vector<Ints> model(3, test::iota(n, 0));
    Ints borrowed = model[0];
    const std::vector<cleat::Array<int>> arrays{
        {queues[0], cleat::borrow(borrowed)}, {queues[1], model[1]}, {queues[2], model[2]}};

    std::mt19937 random{5};
    for (int step = 0; step < 400; ++step) {
        const std::size_t from = random() % 3;
        const std::size_t to = random() % 3;
        const cleat::Queue& queue = queues[random() % 3];
        const int k = step % 200;
        const std::size_t action = random() % 10;
        if (action == 0) {
            REQUIRE(test::values(arrays[to]) == model[to]);
        } else if (action == 1) {
            arrays[to].edit()[from] = model[to][from] = k;
        } else {
            if (action % 2 == 0)
                mix_in(queue, n, arrays[from], arrays[to], k);
            else
                mix_in(queue.async(), n, arrays[from], arrays[to], k);
            for (std::size_t i = 0; i < n; ++i)
                model[to][i] = (model[to][i] * 3 + model[from][i] + k) % 1009;
        }
    }
    for (std::size_t index = 0; index < arrays.size(); ++index)
        CHECK(test::values(arrays[index]) == model[index]);
}

TEST_CASE("many threads may read one Array") {
    NEEDS_THREADS();
    NEEDS_SIGNATURES();
    const cleat::Kernel copy = test::kernel("copy");
    const cleat::Array array{test::queue(), test::iota(8, 0)};
    test::kernel("add")(test::queue(), 8, 1, array);
    std::atomic<int> right{0};
    std::vector<std::thread> threads(4);
    for (std::thread& thread : threads)
        thread = std::thread{[&] {
            const cleat::Queue queue{test::context()};
            Ints seen(8);
            copy(queue, 8, array, cleat::out(seen));
            right += seen == test::iota(8, 1) && test::values(array) == seen ? 1 : 0;
        }};
    for (std::thread& thread : threads)
        thread.join();
    CHECK(right == 4);
}
