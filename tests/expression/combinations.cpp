// Expressions whose parts could disturb each other.
#include "host_array.hpp"

using cleat::lazy;

namespace {
struct Grain {
    float mass, energy;
    int id;
};
} // namespace
CLEAT_STRUCT(Grain, mass, energy, id);

TEST_CASE("each snippet of an expression has its own definitions") {
    const cleat::Queue queue = test::own_rig().queue;
    const auto scaled = [](int factor) {
        const cleat::Source definitions = cleat::Source::text("").define("K", factor).type<int>("T");
        return cleat::apply<float>(cleat::Snippet{"x * K"}.include(definitions), 1);
    };
    const auto sum = scaled(1) * 100 + scaled(2) * 10 + scaled(1) + cleat::apply<float>("(T)x", 0.5F);
    CHECK(sum.read(queue) == std::vector{121.5F});
}

TEST_CASE("a subexpression that several conditions share is written once") {
    const cleat::Queue queue = test::own_rig().queue;
    std::vector expected{1, 5, 30};
    const auto u = lazy(cleat::Buffer{queue, expected});
    auto sum = u;
    for (int round = 0; round < 20; ++round)
        sum = cleat::where(u > round, sum + 1, 0) + cleat::where(u < round + 3, sum * 2, 1);
    for (int& value : expected)
        for (int round = 0, x = value; round < 20; ++round)
            value = (x > round ? value + 1 : 0) + (x < round + 3 ? value * 2 : 1);
    CHECK(sum.read(queue) == expected);
}

TEST_CASE("a stencil of 27 windows fits in a kernel's parameters") {
    const cleat::Queue queue = test::own_rig().queue;
    const auto cube = lazy(cleat::Buffer{queue, test::iota<int>(64)}, {4, 4, 4});
    cleat::Expression<int> sum = cleat::indices<int>(1);
    for (int k = 0; k < 27; ++k)
        sum = sum + cube.slice(k / 9, 2).slice({1, k / 3 % 3, 2}).slice({2, k % 3, 2});
    std::vector<int> expected;
    for (const int centre : {21, 22, 25, 26, 37, 38, 41, 42})
        expected.push_back(27 * centre);
    CHECK(sum.read(queue) == expected);
}

TEST_CASE("a field is computed from its own struct, and structs are picked by index") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer grains{queue, std::vector<Grain>{{1, 0, 2}, {3, 0, 4}}};
    cleat::transform(queue, grains, cleat::field(grains, &Grain::energy), "x.mass * x.id");
    const auto picked = lazy(grains)[cleat::Buffer{queue, std::vector{1, 0, 1}}];
    CHECK(cleat::field(picked, &Grain::energy).read(queue) == std::vector{12.0F, 2.0F, 12.0F});
}

TEST_CASE("long windows of different strides are seen not to overlap") {
    SKIP_UNLESS(!test::simulated(), "the windows are too long to simulate");
    const cleat::Queue queue = test::own_rig().queue;
    const std::size_t rows = 4'400'000;
    const cleat::Buffer data{queue, std::vector<cl_uchar>(4 * rows, 1)};
    const auto m = lazy(data, {rows, 4});
    cleat::assign(queue, m.slice(0, rows / 2).slice({1, 0, 2}), m.slice({.step = 2}).slice({1, 2, 2}) + 1);
    CHECK(cleat::reduce(queue, data) == 5 * rows);
    CHECK_ERROR(cleat::assign(queue, m.at(1, 0).slice(0, 0), m.slice(0, 3).slice({1, 1, 1})), "does not broadcast");
    CHECK_ERROR(m.slice({.first = rows, .step = -1}), "do not fit");
}

TEST_CASE("a future always throws its own bad index") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer x{queue, std::vector{5, 6, 7}}, out = x.clone(queue);
    const auto picked = lazy(x)[cleat::Buffer{queue, std::vector{0, 99, 2}}];
    auto sum = cleat::reduce(queue.async(), picked);
    CHECK_ERROR(queue.finish(), "element 1 of the indices is 99");
    CHECK_ERROR(sum.get(), "element 1 of the indices is 99");
    CHECK_ERROR(cleat::copy_if(queue.async(), picked, out.slice(0, 1), "x > 0").get(), "is 99");
    CHECK_ERROR(picked.read(queue.async()).get(), "is 99");
    CHECK_NOTHROW(queue.finish());
}
