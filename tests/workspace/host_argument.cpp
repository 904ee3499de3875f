#include "workspace/support.hpp"

#include <array>

using test::Ints;

TEST_CASE("in, out and inout copy only the way they say") {
    const Ints from = test::iota(16, 5);
    Ints to(16, -1);
    const test::Traffic traffic;
    SECTION("in and out") {
        test::kernel("copy")(test::queue(), 16, cleat::in(from), cleat::out(to));
        CHECK(to == from);
        CHECK(traffic.uploads() == 1);
        CHECK(traffic.downloads() == 1);
    }
    SECTION("inout keeps what the kernel leaves alone") {
        test::kernel("add")(test::queue(), 8, 3, cleat::inout(to));
        CHECK(to == Ints{2, 2, 2, 2, 2, 2, 2, 2, -1, -1, -1, -1, -1, -1, -1, -1});
        CHECK(traffic.uploads() == 1);
        CHECK(traffic.downloads() == 1);
    }
    SECTION("what a kernel writes to in() is dropped") {
        SKIP_UNLESS(cleat::detail::check_mode() == cleat::detail::CheckMode::off, "CLEAT_CHECK reports such a write");
        test::kernel("add")(test::queue(), 16, 3, cleat::in(to));
        test::queue().finish();
        CHECK(to == Ints(16, -1));
        CHECK(traffic.downloads() == 0);
    }
    SECTION("a const parameter is not copied back") {
        NEEDS_SIGNATURES();
        test::kernel("copy")(test::queue(), 16, cleat::inout(to), cleat::Buffer<int>{test::context(), 16});
        CHECK(traffic.downloads() == 0);
    }
    SECTION("a range of zero copies nothing") {
        test::kernel("copy")(test::queue(), 0, cleat::in(from), cleat::out(to));
        CHECK(to == Ints(16, -1));
        CHECK(traffic.uploads() + traffic.downloads() == 0);
    }
}

TEST_CASE("any contiguous range is a host argument") {
    const cleat::Kernel copy = test::kernel("copy");
    const int raw[] = {1, 2, 3, 4};
    std::array<int, 4> fixed{};
    copy(test::queue(), 4, cleat::in(raw), cleat::out(fixed));
    CHECK(fixed == std::array{1, 2, 3, 4});

    Ints wide(6);
    copy(test::queue(), 4, cleat::in(Ints{5, 6, 7, 8}), cleat::out(std::span{wide}.subspan(1, 4)));
    CHECK(wide == Ints{0, 5, 6, 7, 8, 0});

    std::vector<cl_int2> pairs(2);
    copy(test::queue(), 4, cleat::in(std::span{fixed}), cleat::out(pairs));
    CHECK(pairs[1].s[1] == 4);

    Ints nothing;
    std::array<cl_long, 1> sum{9};
    test::kernel("total")(test::queue(), 1, cleat::in(nothing), 0, cleat::out(sum));
    CHECK(sum[0] == 0);
}

TEST_CASE("host arguments work with TypedKernel, bind and Arguments") {
    const cleat::TypedKernel<float, cleat::Buffer<float>, cleat::Buffer<float>> saxpy{test::kernel("saxpy")};
    std::vector<float> x{1, 2};
    std::vector<float> y{10, 20};
    saxpy(test::queue(), 2, 2.0F, cleat::in(x), cleat::inout(y));
    CHECK(y == std::vector<float>{12, 24});

    const auto step = saxpy.bind(2, 1, cleat::in(std::vector<float>{1, 1}), cleat::inout(y));
    step(test::queue());
    y = std::vector<float>{0, 5, 7}; // other memory, of another size
    step(test::queue());
    CHECK(y == std::vector<float>{1, 6, 7});

    cleat::Arguments list;
    list.add(-1.0F).add(cleat::in(x)).add(cleat::inout(y));
    saxpy.kernel()(test::queue(), 2, list);
    CHECK(y == std::vector<float>{0, 4, 7});
    CHECK_ERROR(saxpy.kernel()(test::queue().async(), 2, list), "argument 2", "neither owns nor borrows");
}

TEST_CASE("an asynchronous launch owns or borrows its host arguments") {
    using cleat::detail::PlainOnly;
    Ints result(8, 0);
    STATIC_REQUIRE(PlainOnly<decltype(cleat::in(result))>);
    STATIC_REQUIRE(PlainOnly<decltype(cleat::out(std::span{result}))>);

    const cleat::Kernel copy = test::kernel("copy");
    const cleat::Queue other{test::context(), {.out_of_order = true}};
    Ints middle(8, 0);
    test::Gate gate;
    const cleat::Event first =
        copy(test::queue().async(gate), 8, cleat::in(test::iota(8, 1)), cleat::out(cleat::borrow(middle)));
    // Its upload must wait for the download of the first.
    const cleat::Event second = copy(other.async(first), 8, cleat::in(cleat::borrow(std::as_const(middle))),
                                     cleat::inout(cleat::borrow(result)));
    other.flush();
    gate.open_late();
    second.wait();
    CHECK(result == test::iota(8, 1));
}

TEST_CASE("two results may not go to the same host memory") {
    const cleat::Kernel both{
        cleat::Program{test::context(), "kernel void both(global int* a, global int* b) { a[1] = 1; b[1] = 2; }"},
        "both"};
    Ints all(4, 7);
    const std::span view{all};
    CHECK_ERROR(both(test::queue(), 1, cleat::inout(all), cleat::inout(view.last(2))), "argument 2", "overlaps");
    CHECK(all == Ints(4, 7));
    both(test::queue(), 1, cleat::inout(view.first(2)), cleat::inout(view.last(2)));
    CHECK(all == Ints{7, 1, 7, 2});
}

TEST_CASE("a refused launch leaves host arguments as they were") {
    NEEDS_SIGNATURES();
    const cleat::Kernel mix_in = test::kernel("mix_in");
    Ints to(4, 7);
    std::vector<float> floats(4);
    CHECK_ERROR(mix_in(test::queue(), 4, cleat::in(floats), cleat::out(to), 1), "argument 1", "in<float>");
    CHECK_ERROR(mix_in(test::queue(), 4, cleat::out(to), cleat::out(to), 1), "argument 1", "can only read");
    CHECK_ERROR(mix_in(test::queue(), 4, cleat::in(to), cleat::inout(to), 300), "argument 3", "300");
    CHECK_ERROR(mix_in(test::queue().async(), 4, cleat::in(Ints(4)), cleat::inout(cleat::borrow(to)), 300), "300");
    test::queue().finish();
    CHECK(to == Ints(4, 7));
}
