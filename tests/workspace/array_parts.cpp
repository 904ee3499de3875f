#include "support/test.hpp"

#include <cleat/cleat.hpp>

namespace {

cleat::Kernel increment_kernel() {
    static const cleat::Program program{test::context(), "kernel void up(global int* x) { ++x[get_global_id(0)]; }"};
    return {program, "up"};
}

std::vector<int> seen_through(const cleat::ArrayView<const int>& view) { return {view.begin(), view.end()}; }

} // namespace

TEST_CASE("views and edits of parts, between kernels, agree with a plain vector") {
    const cleat::Kernel up = increment_kernel();
    const std::vector queues{test::queue(), cleat::Queue{test::context(), {.out_of_order = true}}};
    std::mt19937 random{3};
    std::vector<int> model = test::iota<int>(200);
    const cleat::Array array{queues[0], model};
    for (int round = 0; round < 600; ++round) {
        const std::size_t first = random() % 200, count = random() % std::min<std::size_t>(201 - first, 9);
        const auto choice = random() % 40;
        CAPTURE(round, first, count, choice);
        if (choice < 4) {
            const cleat::Queue& queue = queues[choice % 2];
            choice < 2 ? up(queue, 200, array) : static_cast<void>(up(queue.async(), 200, array));
            for (int& value : model)
                ++value;
        } else if (choice == 4) {
            REQUIRE(seen_through(array.view()) == model);
        } else if (choice == 5) {
            array.edit()[first] = model[first] = round;
        } else if (choice < 16) {
            REQUIRE(seen_through(array.view(first, count)) == std::vector(&model[first], &model[first] + count));
        } else {
            const auto part = array.edit(first, count);
            for (std::size_t k = 0; k < part.size(); ++k)
                REQUIRE((part[k] += 1000) == (model[first + k] += 1000));
        }
    }
    CHECK(seen_through(array.view()) == model);
    CHECK_ERROR(array.view(199, 2), "ends at 201", "200 elements");
    CHECK_ERROR(array.edit(5, 2)[2], "index 2", "the 2 elements");
}

TEST_CASE("only the part moves, in either direction") {
    std::vector<int> host{10, 20, 30};
    {
        const cleat::Array<int> array{test::queue(), cleat::borrow(host)};
        increment_kernel()(test::queue(), 3, array);
        array.edit(1, 1)[0] *= 2;
        CHECK(host == std::vector{10, 42, 30});
        increment_kernel()(test::queue(), 3, array);
        array.edit(2, 1)[0] = 0;
    }
    CHECK(host == std::vector{12, 43, 0});
}

TEST_CASE("an edited part and the kernel before it outlast a cancelled launch") {
    const cleat::Queue queue{test::context()};
    const cleat::Kernel up = increment_kernel();
    const cleat::Array array{queue, std::vector{10, 20, 30}};
    up(queue, 3, array);
    array.edit(1, 1)[0] = 5;
    const cleat::UserEvent gate{test::context()};
    queue.barrier(gate); // so that the upload is behind it too
    const cleat::Event lost = up(queue.async(gate), 3, array);
    gate.fail(-1);
    CHECK_THROWS_AS(lost.wait(), cleat::Error);
    for (int told = 0; told < 3; ++told) {
        try {
            queue.finish();
            static_cast<void>(array.view(0, 1));
        } catch (const cleat::Error&) { // the queue and the array each say so once
        }
    }
    up(test::after_cancellation(queue), 3, array);
    CHECK(seen_through(array.view()) == std::vector{12, 6, 32});
}

TEST_CASE("a Workspace loads with BuildOptions, and still with none") {
    const cleat::Workspace cl{test::context()};
    const char* const source = "#ifndef NAME\n#define NAME plain\n#endif\nkernel void NAME(global int* x) { *x = 1; }";
    cl.load(source, {.flags = "-DNAME=named", .cache = false});
    cl.load(source, {});
    CHECK(cl.kernel_names() == std::vector<std::string>{"named", "plain"});
}

TEST_CASE("one element of an SvmBuffer is read and written") {
    SKIP_UNLESS(cleat::svm_level(test::device()) != cleat::SvmLevel::none, "the device has no SVM");
    const cleat::Queue& queue = test::queue();
    const cleat::SvmBuffer shared{queue, std::vector{1, 2, 3}};
    shared.write_at(queue, 0, 7);
    CHECK(shared.read_at(queue.async(shared.write_at(queue.async(), 2, 9U)), 2).get() == 9);
    CHECK(shared.read_at(queue, 1) == 2);
    CHECK(shared.read(queue) == std::vector{7, 2, 9});
    CHECK_ERROR(shared.read_at(queue, 3), "index 3", "3 elements");
    CHECK_ERROR(shared.write_at(queue, 3, 0), "index 3");
}
