// Natural code gives the right number or an error.
#include "algorithm/rigs.hpp"

#include <complex>

namespace {

struct SumAndMost {
    int sum;
    cl_char most;
};
CLEAT_STRUCT(SumAndMost, sum, most);

} // namespace

TEST_CASE("a snippet's index is signed") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer<float> ramp{queue.context(), 3};
    cleat::generate(queue, ramp, "(i - 2) * 0.5f");
    CHECK(ramp.read(queue) == std::vector{-1.0F, -0.5F, 0.0F});
    CHECK(cleat::count_if(queue, cleat::Buffer{queue, std::vector{-5, -5, -5}}, "x < i") == 3);
    cleat::for_each(queue, 3, cleat::Snippet{"p[i] = i - 1 >= 0;"}.writing("p", ramp));
    CHECK(ramp.read(queue) == std::vector{0.0F, 1.0F, 1.0F});
}

TEST_CASE("transform_reduce truncates no value to the type of an initial 0") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer x{queue, std::vector{0.5F, 1.5F}};
    CHECK_ERROR(cleat::transform_reduce(queue, x, 0, cleat::plus, "x * x"), "transform_reduce", "x * x", "0.0f");
    CHECK_ERROR(cleat::transform_reduce(queue, x, x, 0U, "a + b", "{ if (i == 0) return 0; return x * y; }"), "0.0f");
    CHECK_ERROR(cleat::transform_reduce(queue, x, cleat::int2{}, cleat::plus, "(float2)(x, 1)"), "0.0f");
    CHECK_ERROR(cleat::transform_reduce_into(queue, x, cleat::Buffer<int>{queue.context(), 1}, 0, cleat::plus, "x"),
                "floating-point");
    CHECK_ERROR(cleat::transform_reduce(queue, x, 0, cleat::plus, "{ /* two\nlines */\nreturn unknown; }"),
                "cannot build", "function:3");
    CHECK(cleat::transform_reduce(queue, x, 0, cleat::plus,
                                  "{\n#define GIVE return\nint k = x; if (i == 0) GIVE x > 0; return k + (int)x; }") ==
          3);
    const cleat::Buffer large{queue, std::vector<std::int64_t>(3, 1LL << 40)};
    CHECK(cleat::transform_reduce(queue, large, 0, cleat::plus, "-x") == -(3LL << 40));
    const cleat::Buffer highest{queue, std::vector<std::uint64_t>{1, UINT64_MAX}};
    CHECK(cleat::transform_reduce(queue, highest, 0, cleat::max, "x") == UINT64_MAX);
    const cleat::Buffer lengths{queue, std::vector(3, 100'000)};
    CHECK_ERROR(cleat::transform_reduce(queue, lengths, 0, cleat::plus, "(long)x * x"), "64-bit", "0LL");
    CHECK(cleat::transform_reduce(queue, lengths, 0LL, cleat::plus, "(long)x * x") == 30'000'000'000);
    CHECK(cleat::transform_reduce(queue, lengths, 0, cleat::plus, "x * i") == 300'000);
}

TEST_CASE("a sum of narrow elements does not overflow") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer bytes{queue, std::vector<cl_uchar>(1000, 200)};
    CHECK(cleat::reduce(queue, bytes) == 200'000);
    CHECK(cleat::reduce(queue.async(), bytes, cleat::plus).get() == 200'000);
    CHECK(cleat::reduce(queue, cleat::Buffer{queue, std::vector<cl_short>(1000, -30'000)}) == -30'000'000);
    CHECK(cleat::reduce(queue, bytes.as<cleat::uchar4>()) == cleat::ulong4{50'000, 50'000, 50'000, 50'000});
    const cleat::Buffer<bool> flags{queue.context(), 10};
    flags.fill(queue, true);
    CHECK(cleat::reduce(queue, flags) == 10);
    const cleat::Buffer halves{queue, std::vector(1000, cleat::half{100})};
    CHECK(cleat::reduce(queue, halves) == 100'000.0F);
    CHECK(cleat::reduce(queue, halves, 0) == 100'000.0F);
    const cleat::Operation chosen = cleat::plus;
    CHECK_ERROR(cleat::reduce(queue, bytes, chosen), "overflow", "initial value");
    STATIC_REQUIRE(std::is_same_v<decltype(cleat::reduce(queue, bytes, cleat::max)), cl_uchar>);
    STATIC_REQUIRE(std::is_same_v<decltype(cleat::reduce(queue, bytes, cl_uchar{0})), cl_uchar>);
    STATIC_REQUIRE(std::is_same_v<cleat::SumType<int>, int>);
}

TEST_CASE("a comparison in the place of an operation is an error") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer keys{queue, std::vector{1, 1, 2}}, values{queue, std::vector{1, 1, 1}};
    const cleat::Buffer<int> keys_out{queue.context(), 3}, out{queue.context(), 3};
    for (const char* equal :
         {"a == b", "(a / 2 == b / 2); // halves", "{ return abs(a - b) < 1; }", "b >= a && a >= b"})
        for (const char* operation : {"a + b", "max(a, b)", "a > b ? a : b"})
            CHECK_ERROR(cleat::reduce_by_key(queue, keys, values, keys_out, out, equal, operation), "reduce_by_key",
                        equal, "is a comparison", "is not");
    CHECK_ERROR(cleat::inclusive_scan_by_key(queue, keys, values, out, "a == b", "a + b"), "swap");
    CHECK_ERROR(cleat::exclusive_scan_by_key(queue, keys, values, out, 0, "a == b"), "is a comparison");
    CHECK_ERROR(cleat::reduce(queue, values, "a < b"), "is a comparison");
    CHECK(cleat::reduce_by_key(queue, keys, values, keys_out, out, "a != b", "!(a ^ b)") == 2);
    CHECK(out.slice(0, 2).read(queue) == std::vector{0, 1});
    for (const char* operation : {"a + b > 0", "a > 0 && b > 0", "(a > b) * a + (a <= b) * b", "p->a + q->b",
                                  "{ if (a < b) return b; return a; }", "{ T less = a < b; return less * b; }"})
        CHECK_FALSE(cleat::detail::compares_a_with_b(cleat::detail::tokens_of(operation)));
}

// Oclgrind gets these wrong when its optimiser has run.
TEST_CASE("vectors sort by one lane, and structs of 8 bytes are reduced") {
    const cleat::Queue queue = test::own_rig().queue;
    std::vector<cleat::float4> points;
    std::vector<SumAndMost> items;
    for (int k = 0; k < 101; ++k) {
        points.push_back({static_cast<float>((k * 37 + 5) % 101), static_cast<float>(k), 0, 0});
        items.push_back({(k * 37 + 5) % 101, static_cast<cl_char>(k)});
    }
    const cleat::Buffer data{queue, points};
    cleat::sort(queue, data, "a.x < b.x");
    std::sort(points.begin(), points.end(), [](const auto& a, const auto& b) { return a.x < b.x; });
    CHECK(test::first_difference(data.read(queue), points) == -1);
    const cleat::Buffer padded{queue, items};
    const SumAndMost total = cleat::reduce(queue, padded, SumAndMost{}, "(T){a.sum + b.sum, max(a.most, b.most)}");
    CHECK((total.sum == 5050 && total.most == 100));
    CHECK(items.at(cleat::min_element(queue, padded, "a.sum < b.sum")).sum == 0);
}

TEST_CASE("an operation in the place of a comparison is refused, whatever the other snippet is") {
    const cleat::Queue& queue = test::queue();
    const cleat::Buffer keys{queue, std::vector{1, 1, 2}}, out = keys.clone(queue), sums = keys.clone(queue);
    CHECK_ERROR(cleat::reduce_by_key(queue, keys, keys, out, sums, "!(a != b)", "a + b"), "is an operation", "swap");
    static_assert(!cleat::WiderThan<std::complex<float>, double>);
}
