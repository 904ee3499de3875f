// Each expected text is what NumPy 2.5 prints for the same values, except that NumPy always shows the last element.
#include "workspace/support.hpp"

#include <complex>
#include <future>
#include <limits>
#include <locale>
#include <sstream>

namespace previewed {

struct Limits {
    short id;
    float ends[2];
};
CLEAT_STRUCT(Limits, id, ends);

struct Body {
    cleat::float3 position;
    Limits limits[2];
    int cells[2][2];
};
CLEAT_STRUCT(Body, position, limits, cells);

struct Mass {
    float value;
};
CLEAT_STRUCT(Mass, value);

template <class T>
std::string of(const std::vector<T>& host, const cleat::PreviewOptions& options = {}) {
    return cleat::preview(test::queue(), cleat::Buffer<T>{test::queue(), host}, options);
}

struct DecimalComma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    std::string do_grouping() const override { return "\3"; }
};

} // namespace previewed

TEST_CASE("a preview aligns integers, and prints bytes as numbers") {
    CHECK(previewed::of<int>({1, -20, 300}) == "[  1 -20 300]");
    CHECK(previewed::of<char>({'A', '\xff'}) == "[65 -1]");
    CHECK(previewed::of<std::byte>({std::byte{255}, std::byte{0}}) == "[255   0]");
    CHECK(previewed::of<std::uint64_t>({UINT64_MAX}) == "[18446744073709551615]");
    CHECK(previewed::of<std::int64_t>({INT64_MIN}) == "[-9223372036854775808]");
    CHECK(previewed::of<int>({}) == "[]");
    CHECK(previewed::of<cleat::float4>({}) == "[]");
    const cleat::Buffer<unsigned char> flags{test::queue(), std::vector<unsigned char>{1, 0, 2}};
    CHECK(cleat::preview(test::queue(), flags.as<bool>()) == "[ True False  True]");
}

TEST_CASE("a preview gives floating-point numbers one notation and the fewest digits") {
    using cleat::half;
    constexpr double infinity = std::numeric_limits<double>::infinity(), nan = std::numeric_limits<double>::quiet_NaN();
    CHECK(previewed::of<float>({0.1F, -2, 10.25F, -0.0F}) == "[ 0.1  -2.   10.25 -0.  ]");
    CHECK(previewed::of<double>({1.0 / 3, 2}) == "[0.33333333 2.        ]");
    CHECK(previewed::of<double>({2.0 / 3, 2}, {.precision = 2}) == "[0.67 2.  ]");
    CHECK(previewed::of<double>({1, 1001}) == "[1.000e+00 1.001e+03]");
    CHECK(previewed::of<double>({1e-5, -1.5e300}) == "[ 1.0e-005 -1.5e+300]");
    CHECK(previewed::of<double>({1, -nan, infinity, -infinity}) == "[  1.  nan  inf -inf]");
    CHECK(previewed::of<half>({half{0.1}, half{3.14159}}) == "[0.1  3.14]");
    CHECK(previewed::of<half>({half{65504}}) == "[6.55e+04]");
    CHECK(previewed::of<std::complex<double>>({{1, 2.5}, {-3, -4}, {0, nan}}) == "[ 1.+2.5j -3.-4.j   0.+nanj]");
}

TEST_CASE("a preview prints a vector as a row, and a struct as a tuple") {
    CHECK(previewed::of<cleat::float3>({{1, 2, 3}, {4, 5, 6.5F}}) == "[[1.  2.  3. ]\n [4.  5.  6.5]]");
    CHECK(previewed::of<std::array<short, 5>>({{1, 2, 3, 4, 50}}) == "[[ 1  2  3  4 50]]");
    const cleat::Buffer numbers{test::queue(), test::iota<int>(1008)};
    CHECK(cleat::preview(test::queue(), numbers.as<cleat::int8>(), {.edge_items = 2}) == "[[   0    1 ...    6    7]\n"
                                                                                         " [   8    9 ...   14   15]\n"
                                                                                         " ...\n"
                                                                                         " [ 992  993 ...  998  999]\n"
                                                                                         " [1000 1001 ... 1006 1007]]");
    CHECK(previewed::of<previewed::Mass>({{1}, {2.5F}}) == "[(1. ,) (2.5,)]");
    CHECK(previewed::of<previewed::Body>({{{1, 2, 3}, {{4, {5, 6}}, {70, {8, 9}}}, {{1, 2}, {3, 4}}}}) ==
          "[([1., 2., 3.], [( 4, [5., 6.]), (70, [8., 9.])], [[1, 2], [3, 4]])]");
}

TEST_CASE("a preview wraps its lines, and leaves out the middle of more than 1000 numbers") {
    const cleat::Queue& queue = test::queue();
    const cleat::Buffer numbers{queue, test::iota<int>(1'000'000)};
    CHECK(cleat::preview(queue, numbers) == "[     0      1      2 ... 999997 999998 999999]");
    CHECK(cleat::preview(queue, numbers.slice(5, 1001)) == "[   5    6    7 ... 1003 1004 1005]");
    CHECK(cleat::preview(queue, numbers.slice(5, 1000)).find("...") == std::string::npos);
    CHECK(cleat::preview(queue, numbers.slice(0, 26)) ==
          "[ 0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15 16 17 18 19 20 21 22 23\n 24 25]");
    CHECK(cleat::preview(queue, numbers.slice(0, 6), {.threshold = 0}) == "[0 1 2 3 4 5]");
    CHECK(cleat::preview(queue, numbers.slice(0, 3), {.threshold = 0, .edge_items = SIZE_MAX, .line_width = 0}) ==
          "[0\n 1\n 2]");
    CHECK(cleat::preview(queue, numbers, {.edge_items = 0}) == "[...]");
}

TEST_CASE("a preview reads only the elements that it shows") {
    const cleat::Queue& queue = test::queue();
    const cleat::Buffer numbers{queue, test::iota<int>(2000)};
    const auto middle = numbers.slice(3, 1994).map_write(queue); // a read of any of these would throw
    CHECK(cleat::preview(queue, numbers) == "[   0    1    2 ... 1997 1998 1999]");

    const cleat::Array array{queue, test::iota<int>(2000)};
    test::kernel("add")(queue, array.size(), 1, array);
    const test::Traffic traffic;
    CHECK(cleat::preview(queue, array) == "[   1    2    3 ... 1998 1999 2000]");
    CHECK(traffic.downloads() == 2);
    CHECK(array.view(3, 1)[0] == 4);
    CHECK(traffic.downloads() == 3);
    array.edit()[0] = 7;
    CHECK(cleat::preview(queue, array) == "[   7    2    3 ... 1998 1999 2000]");
    CHECK(traffic.uploads() == 0);
}

TEST_CASE("previews from several threads wait for the commands behind a user event") {
    NEEDS_THREADS();
    const cleat::Queue queue{test::context()};
    const cleat::Buffer buffer{queue, test::Ints(2000)};
    const cleat::Array<int> array{queue, 2000};
    std::future<std::string> of_buffer, of_array;
    test::Gate gate;
    static_cast<void>(test::kernel("add")(queue.async(gate), 2000, 1, buffer));
    static_cast<void>(test::kernel("add")(queue.async(gate), 2000, 2, array));
    of_buffer = std::async(std::launch::async, [&] { return cleat::preview(queue, buffer); });
    of_array = std::async(std::launch::async, [&] { return cleat::preview(queue, array); });
    gate.open_late();
    CHECK(of_buffer.get() == "[1 1 1 ... 1 1 1]");
    CHECK(of_array.get() == "[2 2 2 ... 2 2 2]");
}

TEST_CASE("a preview is the same under any locale and any flags of the stream") {
    const std::locale before = std::locale::global({std::locale::classic(), new previewed::DecimalComma});
    std::ostringstream out;
    out << std::hex << previewed::of<double>({1234.5}) << previewed::of<int>({1234567});
    std::locale::global(before);
    CHECK(out.str() == "[1234.5][1234567]");
}

TEST_CASE("a preview throws where a read would") {
    CHECK_ERROR(cleat::preview(test::queue(), cleat::Buffer<int>{}), "Buffer");
    CHECK_ERROR(cleat::preview(test::queue(), cleat::Array<int>{}), "Array");
    CHECK_ERROR(cleat::preview(cleat::Queue{test::device()}, cleat::Buffer<int>{test::context(), 0}),
                "another context");
}
