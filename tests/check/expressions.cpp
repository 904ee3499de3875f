#include "checked.hpp"

#include <cleat/expression.hpp>

TEST_CASE("under CLEAT_CHECK, a window is written and its neighbours are kept") {
    const cleat::Queue& queue = test::checked().queue;
    const test::LogCapture log;
    const cleat::Buffer data{queue, std::vector{1, 2, 3, 4, 5, 6}};
    const auto m = cleat::lazy(data, {3, 2});
    cleat::assign(queue, m.at(1, 0), 10 * m.at(1, 1).slice({.step = -1}));
    CHECK(data.read(queue) == std::vector{60, 2, 40, 4, 20, 6});
    cleat::assign(queue, m, m - m.at(0, 0).size());
    CHECK(cleat::remove_if(queue, m.at(1, 0), m.at(1, 1) == 2) == 2);
    CHECK(data.read(queue) == std::vector{58, 0, 18, 2, 18, 4});
    CHECK(cleat::nth_value(queue, -m, 1) == -18);
    CHECK_ERROR(m[cleat::indices<int>(4)].read(queue), "element 3 of the indices is 3");
    CAPTURE(log.text());
    CHECK_FALSE(log.holds("nothing has written"));
}

TEST_CASE("under CLEAT_CHECK, an expression that computes a NaN is found") {
    const cleat::Queue queue{test::checked_context("nan")};
    const cleat::Buffer x{queue, std::vector{4.0F, -1.0F}}, out = x.clone(queue);
    const auto u = cleat::lazy(x);
    cleat::assign(queue, out, cleat::where(u > 0, sqrt(u), 0));
    CHECK_ERROR(cleat::assign(queue, out, sqrt(u)), "a NaN to element 1 of 2");
}
