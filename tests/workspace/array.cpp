#include "workspace/support.hpp"

using test::Ints;

TEST_CASE("1000 launches and one look at an Array make one upload and one download") {
    const cleat::Kernel add = test::kernel("add");
    const test::Traffic traffic;
    const cleat::Array array{test::queue(), test::iota(16, 0)};
    for (int launch = 0; launch < 1000; ++launch)
        add(test::queue(), array.size(), 1, array);
    CHECK(test::values(array) == test::iota(16, 1000));
    CHECK(array.view()[15] == 1015);
    CHECK(traffic.uploads() == 1);
    CHECK(traffic.downloads() == 1);
}

TEST_CASE("an Array is copied only when the other side is stale") {
    NEEDS_SIGNATURES();
    const cleat::Kernel copy = test::kernel("copy");
    const test::Traffic traffic;
    const cleat::Array<int> from{test::queue(), Ints{1, 2}};
    const cleat::Array<int> to{test::queue(), 2};
    copy(test::queue(), 2, from, to);
    test::kernel("mix_in")(test::queue(), 2, from, to, 0);
    CHECK(test::values(from) == Ints{1, 2}); // const and constant parameters
    CHECK(traffic.downloads() == 0);
    CHECK(test::values(to) == Ints{4, 8});
    CHECK(traffic.downloads() == 1);
    CHECK(traffic.uploads() == 1);

    from.edit()[0] = 5;
    from.edit()[1] = 6;
    copy(test::queue(), 1, from, to);
    CHECK(traffic.uploads() == 2);
    to.edit()[1] += 1;
    CHECK(test::values(to) == Ints{5, 9});
    CHECK(traffic.downloads() == 2);

    copy(test::queue(), 2, from, to);
    for (int& value : to.overwrite())
        value = 3;
    CHECK(traffic.downloads() == 2);
    copy(test::queue(), 2, to, from);
    CHECK(test::values(from) == Ints{3, 3});
}

TEST_CASE("an Array starts as a copy, a taken vector, a value or nothing") {
    Ints host{1, 2, 3};
    const cleat::Array copied{test::queue(), host};
    host[0] = 9;
    CHECK(copied.view()[0] == 1);

    const int* const memory = host.data();
    const cleat::Array taken{test::queue(), std::move(host)};
    CHECK(taken.view().data() == memory);

    const cleat::Array<int> sevens{test::queue(), 3, 7};
    test::kernel("add")(test::queue(), 2, 1, sevens);
    CHECK(test::values(sevens) == Ints{8, 8, 7});

    const cleat::Array<cleat::float4> vectors{test::queue(), std::vector<cl_float4>{{{1, 2, 3, 4}}}};
    CHECK(vectors.view()[0][3] == 4);

    const cleat::Array<int> nothing{test::queue(), Ints{}};
    const cleat::Array<cl_long> sum{test::queue(), 1, 5};
    test::kernel("total")(test::queue().async(), 1, nothing, 0, sum);
    CHECK(sum.view()[0] == 0);
    CHECK(nothing.edit().empty());
    CHECK_ERROR((cleat::Array<int>{test::queue(), SIZE_MAX / 8}), "over the limit");
}

TEST_CASE("an Array over borrowed memory leaves it current when its last copy or view ends") {
    Ints host{1, 2};
    cleat::Array array{test::queue(), cleat::borrow(host)};
    CHECK(array.view().data() == host.data());
    auto step = std::optional{test::kernel("add").bind(2, 10, array)};
    array.reset();
    (*step)(test::queue().async());
    (*step)(test::queue());
    step.reset();
    CHECK(host == Ints{21, 22});
}

TEST_CASE("an Array that owns its memory ends without a download, even with its upload pending") {
    const cleat::Buffer<int> result{test::context(), 4};
    const test::Traffic traffic;
    test::Gate gate;
    test::queue().barrier(gate);
    test::kernel("copy")(test::queue().async(), 4, cleat::Array{test::queue(), test::iota(4, 1)}, result);
    const Ints reuses_the_memory(4, -1);
    gate.open();
    CHECK(traffic.downloads() == 0);
    CHECK(result.read(test::queue()) == test::iota(4, 1));
}

TEST_CASE("a launch that conflicts with an open view of an Array throws") {
    NEEDS_SIGNATURES();
    const cleat::Kernel copy = test::kernel("copy");
    const cleat::Array<int> from{test::queue(), Ints{1, 2}};
    const cleat::Array<int> to{test::queue(), 2};
    auto view = from.view();
    copy(test::queue(), 2, from, to);
    CHECK_ERROR(copy(test::queue(), 2, to, from), "\"copy\"", "argument 2", "view()");
    CHECK_ERROR(copy(test::queue(), 2, from, from), "argument 2", "view()");
    view = to.view();
    copy(test::queue(), 2, to, from);
    view.close();
    CHECK_ERROR(view[0], "ArrayView", "empty");

    auto edit = from.edit();
    edit[0] = 8;
    CHECK_ERROR(copy(test::queue(), 2, from, to), "argument 1", "edit()");
    CHECK_ERROR(edit[2], "index 2", "2 elements");
    edit.close();
    copy(test::queue(), 2, from, to);
    CHECK(test::values(to) == Ints{8, 2});
}

TEST_CASE("a view outlives its Array and the queue") {
    const auto view = [] {
        const cleat::Queue queue{test::context()};
        const cleat::Array<int> array{queue, 2, 1};
        test::kernel("add")(queue, 2, 1, array);
        return array.view();
    }();
    CHECK(view[1] == 2);
}

TEST_CASE("one Array may be passed twice in a launch") {
    NEEDS_SIGNATURES();
    const cleat::Array array{test::queue(), Ints{1, 2}};
    const test::Traffic traffic;
    test::kernel("mix_in")(test::queue().async(), 2, array, array, 1);
    CHECK(test::values(array) == Ints{5, 9});
    CHECK(traffic.uploads() == 1);
}

TEST_CASE("an Array works with TypedKernel, bind, Arguments and buffer commands") {
    const cleat::TypedKernel<int, cleat::Buffer<int>> add{test::kernel("add")};
    cleat::Array<int> array{test::queue(), 2};
    add(test::queue(), 2, 1, array);
    const auto by_copy = add.bind(2, 10, array);
    const auto by_reference = add.bind(2, 100, std::ref(array));
    by_copy(test::queue());
    array.edit()[0] = 0;
    by_reference(test::queue());
    add.kernel()(test::queue().async(), 2, cleat::Arguments{}.add(1000).add(array));
    CHECK(test::values(array) == Ints{1100, 1111});

    array.edit()[0] = 1;
    const cleat::Queue other{test::context()};
    array.with_buffer(other, cleat::Access::read_write, [&](auto& buffer) { buffer.slice(1, 1).fill(other, 2); });
    CHECK(test::values(array) == Ints{1, 2});
    const test::Traffic traffic;
    CHECK(array.with_buffer(other, cleat::Access::read_only, [](auto& buffer) { return buffer.size(); }) == 2);
    CHECK(test::values(array) == Ints{1, 2});
    CHECK(traffic.downloads() == 0);
}

TEST_CASE("a misused Array says why, and stays usable") {
    NEEDS_SIGNATURES();
    const cleat::Kernel add = test::kernel("add");
    CHECK_ERROR(add(test::queue(), 1, 1, cleat::Array<float>{test::queue(), 1}), "global int* v", "Array<float>");
    CHECK_ERROR(add(test::queue(), 1, 1, cleat::Array<int>{}), "argument 2", "Array is empty");
    CHECK_ERROR(cleat::Array<int>{}.view(), "Array is empty");
    const cleat::Array<int> foreign{cleat::Queue{test::device()}, 1, 4};
    CHECK_ERROR(add(test::queue(), 1, 1, foreign), "argument 2", "context");
    CHECK_ERROR(foreign.with_buffer(test::queue(), cleat::Access::read_only, [](auto&) {}), "context");
    CHECK(foreign.view()[0] == 4);

    const cleat::Array array{test::queue(), Ints{1}};
    CHECK_ERROR(test::kernel("mix_in")(test::queue(), 1, array, array, 256), "argument 3", "256");
    CHECK(array.view()[0] == 1);
    add(test::queue(), 1, 1, array);
    CHECK(array.view()[0] == 2);
}
