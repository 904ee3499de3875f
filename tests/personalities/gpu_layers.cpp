#include "personalities/support.hpp"

#include <cleat/algorithm/detail/programs.hpp>

TEST_CASE("a range that would be cut is refused", "[openclon12][clvk][ids_have_32_bits]") {
    const cleat::Buffer<unsigned> out{test::context(), 2};
    const cleat::Kernel first_id = test::kernel("first_id");
    first_id(test::queue(), cleat::Range{1}.offset(UINT32_MAX - 1), out);
    CHECK(out.read(test::queue()) == std::vector{0U, UINT32_MAX - 1});
    const std::size_t over = (std::size_t{1} << 32) + 1;
    CHECK_ERROR(first_id(test::queue(), over, out), "4294967297", "4294967295", test::device().name());
    CHECK_ERROR(first_id(test::queue(), cleat::Range{1}.offset(over), out), "4294967295", test::device().name());
}

TEST_CASE("an algorithm makes work for more than the one unit that is reported", "[openclon12][clvk][hides_units]") {
    REQUIRE(test::device().compute_units() == 1);
    const std::size_t count = 1 << 20;
    CHECK(cleat::reduce(test::queue(), cleat::Buffer{test::queue(), test::Ints(count, 3)}) == 3 * count);
    const auto config = test::context().slot<cleat::detail::AlgorithmPrograms>().config(test::device());
    CHECK(tiling_for(config, config.max_group, cleat::detail::Family::reduce, {4, 4, 4}).max_groups >= 64);
}

TEST_CASE("a rectangle may end before its last row or slice would", "[openclon12][pitches_must_fit]") {
    const cleat::Queue& queue = test::queue();
    const cleat::Buffer matrix{queue, test::iota<int>(7)}; // rows of 5, the second cut short
    const cleat::Rect corner{.size = {2, 2}, .from = {.row_pitch = 5}};
    test::Ints block(4);
    matrix.read(queue, block, corner);
    CHECK(block == test::Ints{0, 1, 5, 6});

    const cleat::Buffer packed{queue, test::Ints(4)};
    matrix.copy_to(queue, packed, corner);
    CHECK(packed.read(queue) == block);

    matrix.write(queue, test::Ints(4, -1), {.size = {2, 2}, .to = {.row_pitch = 5}});
    matrix.write(queue, test::Ints{8, 9}, {.size = {2, 1}, .to = {.origin = {3, 0}, .row_pitch = 100}});
    CHECK(matrix.read(queue) == test::Ints{-1, -1, 2, 8, 9, -1, -1});
}

TEST_CASE("nothing is passed where there are no null pointers", "[clvk][refuses_null]") {
    const cleat::Queue& queue = test::queue();
    const cleat::Buffer out{queue, test::Ints{9}};
    const cleat::Buffer<int> empty{test::context(), 0};
    SECTION("an empty buffer") { test::kernel("total")(queue, 1, empty, 0, out); }
    SECTION("an empty Array") { test::kernel("total")(queue, 1, cleat::Array<int>{queue, 0}, 0, out); }
    SECTION("nullptr") { test::kernel("total")(queue, 1, nullptr, 0, out); }
    CHECK(out.read(queue) == test::Ints{0});
    CHECK_ERROR(test::kernel("is_given")(queue, 1, nullptr, out), "optional", "no null pointers");
}

TEST_CASE("no stand-in is passed to a kernel that could take it for data", "[clvk]") {
    const cleat::Queue& queue = test::queue();
    const cleat::Buffer out{queue, test::Ints{9}};
    const cleat::Buffer<int> empty{test::context(), 0};
    const auto kernel_of = [](const std::string& value, const std::string& options = "") {
        const std::string source = "kernel void k(global int* p, int n, global int* out) { *out = " + value + "; }";
        return cleat::Kernel{cleat::Program{test::context(), source, options}, "k"};
    };
    for (const char* tested : {"p ? 1 : 0", "!p", "p != 0", "0 == p", "n && p"}) {
        INFO(tested);
        CHECK_ERROR(kernel_of(tested)(queue, 1, empty, 0, out), "no null pointers");
    }
    CHECK_ERROR(kernel_of("GIVEN", "-D GIVEN=p!=0")(queue, 1, empty, 0, out), "no null pointers");
    CHECK_ERROR(kernel_of("&p[0] != 0")(queue, 1, nullptr, 0, out), "no null pointers");
    kernel_of("n > 0 && p[0] == 1 ? (p + 1)[0] : 4")(queue, 1, empty, 0, out);
    CHECK(out.read(queue) == test::Ints{4});
}

TEST_CASE("a kernel is not charged for the local memory of the other kernels", "[clvk][sums_local_memory]") {
    const std::size_t count = test::device().local_memory() / sizeof(int) * 2 / 3;
    const cleat::Program program{test::context(), cleat::Source{R"(
        #define THROUGH(tile) tile[data[0]] = data[0] + 1; barrier(CLK_LOCAL_MEM_FENCE); data[0] = tile[data[0]];
        kernel void first(global int* data) { local int tile[COUNT]; THROUGH(tile) }
        kernel void second(global int* data) { local int tile[COUNT]; THROUGH(tile) }
        kernel void given(global int* data, local int* tile) { THROUGH(tile) })"}
                                                      .define("COUNT", count)};
    const cleat::Buffer data{test::queue(), test::Ints{5}};
    const cleat::Kernel given{program, "given"};
    cleat::Kernel{program, "first"}(test::queue(), 1, data);
    given(test::queue(), 1, data, cleat::Local<int>{count});
    CHECK(data.read(test::queue()) == test::Ints{7});
    CHECK_ERROR(given(test::queue(), 1, data, cleat::Local<int>{2 * count}), "local memory");
}
