#include "workspace/support.hpp"

using test::Ints;

TEST_CASE("a view after a prefetch downloads nothing, unless a kernel has written since") {
    const cleat::Queue& queue = test::queue();
    const cleat::Queue other{test::context()};
    const cleat::Kernel add = test::kernel("add");
    const cleat::Array<int> array{queue, 4};
    const test::Traffic traffic;
    array.prefetch(other.async()).wait();
    CHECK(traffic.downloads() == 0);

    add(queue, 4, 1, array);
    static_cast<void>(array.prefetch(other.async()));
    array.prefetch(queue.async()).wait();
    CHECK(traffic.downloads() == 1);
    CHECK(test::values(array) == Ints(4, 1));
    CHECK(traffic.downloads() == 1);

    add(queue, 4, 1, array);
    static_cast<void>(array.prefetch(other.async(), 1, 2));
    CHECK(array.view(2, 1)[0] == 2);
    array.prefetch(queue);
    CHECK(traffic.downloads() == 4);
    CHECK(test::values(array) == Ints(4, 2));
    CHECK(traffic.downloads() == 4);

    add(queue, 4, 1, array);
    static_cast<void>(array.prefetch(other.async()));
    add(queue, 4, 1, array);
    CHECK(test::values(array) == Ints(4, 4));
    CHECK_ERROR(array.prefetch(cleat::Queue{test::device()}.async()), "context");
    CHECK_ERROR(array.prefetch(queue, 3, 2), "ends at 5");
}

TEST_CASE("a prefetch behind a user event does not block, and may be cancelled or outlive its Array") {
    const cleat::Queue queue{test::context()};
    Ints own(4);
    cleat::Array<int> array =
        GENERATE(false, true) ? cleat::Array{queue, cleat::borrow(own)} : cleat::Array{queue, 4, 0};
    test::kernel("add")(queue, 4, 1, array);
    const cleat::UserEvent gate{test::context()};
    const cleat::Event fetched = array.prefetch(queue.async(gate));
    SECTION("cancelled") {
        gate.fail(-1);
        CHECK_THROWS_AS(fetched.wait(), cleat::Error);
        CHECK(test::values(array) == Ints(4, 1));
    }
    SECTION("late") {
        array.reset();
        own.assign(4, -1);
        gate.complete();
        fetched.wait();
        CHECK(own == Ints(4, -1));
    }
}

TEST_CASE("random prefetches, edits and kernels agree with a plain vector") {
    const cleat::Kernel add = test::kernel("add");
    const std::vector queues{test::queue(), cleat::Queue{test::context(), {.out_of_order = true}}};
    const cleat::Array<int> array{queues[0], 64, 5, {.host_resident = GENERATE(false, true)}};
    Ints model(64, 5);
    std::mt19937 random{11};
    for (int round = 0; round < 500; ++round) {
        const std::size_t first = random() % 64, count = random() % (65 - first), choice = random() % 8;
        const cleat::Queue& queue = queues[random() % 2];
        CAPTURE(round, first, count, choice);
        if (choice < 2) {
            add(queue.async(), 64, round, array);
            std::for_each(model.begin(), model.end(), [&](int& value) { value += round; });
        } else if (choice < 5) {
            static_cast<void>(array.prefetch(queue.async(), first, count));
        } else if (choice == 5) {
            array.edit(first, 1)[0] = model[first] = round;
        } else if (choice == 6 && count % 4 == 0) {
            std::fill_n(array.overwrite().begin(), 64, round);
            model.assign(64, round);
        } else {
            const auto part = array.view(first, count);
            REQUIRE(std::equal(part.begin(), part.end(), &model[first]));
        }
    }
}
