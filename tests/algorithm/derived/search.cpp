#include "records.hpp"

#include <cmath>

using cleat::detail::Family;
using test::Guarded;
using test::Item;

TEST_CASE("count_if and find_if agree with the standard library", "[kernels]") {
    test::for_each_size(Family::reduce, 4, [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
        const auto host = test::random_below<int>(n, n + 1);
        const Guarded data{queue, host, margin};
        for (const int limit : {0, 2, INT_MAX}) {
            const auto passes = [&](int x) { return x < limit; };
            const cleat::Snippet predicate = cleat::Snippet{"x < limit"}.with("limit", limit);
            CHECK(std::cmp_equal(cleat::count_if(queue, data.slice, predicate),
                                 std::count_if(host.begin(), host.end(), passes)));
            CHECK(std::cmp_equal(cleat::find_if(queue.async(), data.slice, predicate).get(),
                                 std::find_if(host.begin(), host.end(), passes) - host.begin()));
        }
    });
}

TEST_CASE("min_element and max_element give the first such index", "[kernels]") {
    test::for_each_size(Family::reduce, 4, [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
        const auto host = test::random_bits<std::int8_t>(n);
        const Guarded data{queue, host, margin};
        CHECK(std::cmp_equal(cleat::min_element(queue, data.slice),
                             std::min_element(host.begin(), host.end()) - host.begin()));
        CHECK(std::cmp_equal(cleat::max_element(queue, data.slice),
                             std::max_element(host.begin(), host.end()) - host.begin()));
        const std::vector<Item> items = test::random_items(n);
        CHECK(std::cmp_equal(cleat::max_element(queue, Guarded{queue, items, margin}.slice, test::by_key_snippet),
                             std::max_element(items.begin(), items.end(), test::by_key) - items.begin()));
    });
}

TEST_CASE("min_element and max_element pass over NaNs") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer data{queue, std::vector{NAN, -NAN, 0.0F, -0.0F, INFINITY, NAN}};
    CHECK(cleat::min_element(queue, data) == 2);
    CHECK(cleat::max_element(queue, data) == 4);
    CHECK(cleat::min_element(queue, data, "a > b") == 4);
    CHECK(cleat::max_element(queue, data.slice(0, 2)) == 2);
    CHECK(cleat::min_element(queue, data.slice(0, 2), "a > b") == 2);
}

TEST_CASE("bounds agree with the standard library in both orders", "[kernels]") {
    test::for_each_size(Family::each, 1, [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
        const bool descends = n % 2 != 0;
        const auto less = [&](float a, float b) { return descends ? b < a : a < b; };
        const auto sorted = test::sorted(test::random_below<float>(n / 2, n / 4 + 1), less);
        auto wanted = test::random_below<float>(n, n / 4 + 3, 1);
        std::vector<cl_uint> lower, upper;
        for (float& value : wanted) {
            value -= 1;
            const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value, less);
            lower.push_back(static_cast<cl_uint>(first - sorted.begin()));
            upper.push_back(static_cast<cl_uint>(last - sorted.begin()));
        }
        const Guarded on_sorted{queue, sorted, margin}, on_wanted{queue, wanted};
        const Guarded indices{queue, std::vector<cl_uint>(n), margin};
        const auto order = descends ? cleat::SortOrder::descending : cleat::SortOrder::ascending;
        cleat::lower_bound(queue, on_sorted.slice, on_wanted.slice, indices.slice, order);
        indices.check(lower);
        cleat::upper_bound(queue, on_sorted.slice, on_wanted.slice, indices.slice, order);
        indices.check(upper);
    });
}

TEST_CASE("a bound takes a comparison of structs") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer items{queue, std::vector<Item>{{1, 0, 0}, {1, 1, 0}, {4, 2, 0}}};
    const cleat::Buffer<cl_uchar> indices{queue.context(), 3};
    cleat::upper_bound(queue, items, items, indices, test::by_key_snippet);
    CHECK(indices.read(queue) == std::vector<cl_uchar>{2, 2, 3});
}
