#include "checked.hpp"

#include <cmath>

TEST_CASE("an algorithm that only moves a NaN is not blamed for it") {
    const cleat::Queue queue{test::checked_context("nan")};
    const auto fresh = [&] { return cleat::Buffer{queue, std::vector{NAN, 2.0F, 1.0F}}; };
    const auto has_nan = [&](const cleat::Buffer<float>& data, std::size_t at) {
        return std::isnan(data.read_at(queue, at));
    };
    const cleat::Buffer sorted = fresh(), values = fresh(), out{queue, std::vector(3, 0.0F)};
    cleat::sort(queue, sorted);
    CHECK(has_nan(sorted, 2));
    cleat::gather(queue, cleat::Buffer{queue, std::vector{1, 0, 2}}, values, out);
    CHECK(has_nan(out, 1));
    CHECK(cleat::copy_if(queue, sorted, out, "x != 0") == 3);
    CHECK(has_nan(out, 2));
    cleat::merge(queue, values.slice(0, 1), sorted.slice(0, 2), out, "isnan(a) > isnan(b)");
    CHECK(has_nan(out, 0));
    CHECK_ERROR(cleat::inclusive_scan(queue, sorted, out), "a NaN to element 2 of 3");
}

TEST_CASE("a histogram of no elements has written its counts") {
    const cleat::Queue& queue = test::checked().queue;
    const test::LogCapture log;
    const cleat::Buffer<int> none{queue.context(), 0}, counts{queue.context(), 2};
    cleat::histogram(queue, none, counts);
    CHECK(counts.read(queue) == std::vector{0, 0});
    CAPTURE(log.text());
    CHECK_FALSE(log.holds("nothing has written"));
}

TEST_CASE("BadIndex::skip is silent under CLEAT_CHECK too") {
    const cleat::Queue& queue = test::checked().queue;
    const cleat::Buffer data{queue, std::vector{5, 6}}, out = data.clone(queue);
    cleat::gather(queue, cleat::Buffer{queue, std::vector{1, -1}}, data, out, cleat::BadIndex::skip);
    CHECK(out.read(queue) == std::vector{6, 6});
}
