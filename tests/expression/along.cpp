#include "host_array.hpp"

using test::Extents;
using test::Guarded;

namespace {

/// Calls `check(queue, extents, axis)` for few long lines, many short lines, and lines of none and of one element.
template <class Check>
void for_each_axis(const Check& check) {
    const std::size_t many = test::simulated() ? 300 : 70'001;
    std::vector<Extents> shapes{{many, 3}, {2, many}, {3, 37, 5}};
    if (!test::simulated())
        shapes.insert(shapes.end(), {{301, 523}, {0, 4}, {1, 1}, {many}});
    for (const test::Rig& rig : test::both_rigs()) {
        for (const Extents& extents : shapes) {
            for (std::size_t axis = 0; axis < extents.size(); ++axis) {
                CAPTURE(rig.name, extents, axis);
                check(rig.queue, extents, axis);
            }
        }
    }
}

} // namespace

TEST_CASE("each line is reduced in order", "[kernels]") {
    for_each_axis([](const cleat::Queue& queue, const Extents& extents, std::size_t axis) {
        std::vector<cleat::uint2> maps = test::random_maps(test::count_of(extents)), composed;
        std::vector<cl_short> numbers = test::small_numbers<cl_short>(maps.size());
        std::vector<int> sums;
        const cleat::uint2 initial{3, 4};
        test::for_each_line(maps, extents, axis, [&](auto& line) {
            composed.push_back(std::accumulate(line.begin(), line.end(), initial, test::compose));
        });
        test::for_each_line(numbers, extents, axis,
                            [&](auto& line) { sums.push_back(std::accumulate(line.begin(), line.end(), 0)); });
        const Guarded on_maps{queue, maps}, out{queue, std::vector<cleat::uint2>(sums.size())};
        cleat::reduce_into(queue, cleat::lazy(on_maps.slice, cleat::Shape{extents}).along(axis), out.slice, initial,
                           test::compose_snippet);
        out.check(composed);
        const Guarded on_sums{queue, std::vector(sums.size(), 9)};
        cleat::reduce_into(queue, cleat::lazy(cleat::Buffer{queue, numbers}, cleat::Shape{extents}).along(axis),
                           on_sums.slice);
        on_sums.check(sums);
    });
}

TEST_CASE("each line is scanned in place", "[kernels]") {
    for_each_axis([](const cleat::Queue& queue, const Extents& extents, std::size_t axis) {
        std::vector<int> host = test::small_numbers<int>(test::count_of(extents));
        const Guarded data{queue, host};
        const auto m = cleat::lazy(data.slice, cleat::Shape{extents});
        cleat::inclusive_scan(queue, m.along(axis), m);
        test::for_each_line(host, extents, axis,
                            [](auto& line) { std::inclusive_scan(line.begin(), line.end(), line.begin()); });
        data.check(host);
        cleat::exclusive_scan(queue, m.along(axis), data.slice, 5);
        test::for_each_line(host, extents, axis,
                            [](auto& line) { std::exclusive_scan(line.begin(), line.end(), line.begin(), 5); });
        data.check(host);
    });
}

TEST_CASE("each line is sorted, with its values", "[kernels]") {
    for_each_axis([](const cleat::Queue& queue, const Extents& extents, std::size_t axis) {
        const std::vector<int> keys = test::random_below<int>(test::count_of(extents), 50);
        std::vector<int> order = test::iota<int>(keys.size()), sorted;
        const Guarded on_keys{queue, keys}, on_order{queue, order};
        cleat::sort_by_key(queue, cleat::lazy(on_keys.slice, cleat::Shape{extents}).along(axis), on_order.slice,
                           cleat::SortOrder::descending);
        const auto key = [&](int index) { return keys[static_cast<std::size_t>(index)]; };
        test::for_each_line(order, extents, axis, [&](auto& line) {
            std::stable_sort(line.begin(), line.end(), [&](int a, int b) { return key(a) > key(b); });
        });
        std::transform(order.begin(), order.end(), std::back_inserter(sorted), key);
        on_keys.check(sorted);
        on_order.check(order);
    });
}

TEST_CASE("lines need an output of their number, and an initial value if they are empty") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer data{queue, std::vector{4, 1, 6, 2, 5, 3}}, out{queue, std::vector{0, 0, 0}};
    const auto m = cleat::lazy(data, {2, 3});
    CHECK_ERROR(cleat::reduce_into(queue, m.along(1), out), "reduce_into", "{2, 3}", "2 lines", "has 3");
    CHECK_ERROR(cleat::reduce_into(queue, m.slice(0, 0).along(0), out, cleat::max), "empty", "initial");
    CHECK_ERROR(cleat::sort(queue, (m + 1).along(1)), "window");
    cleat::reduce_into(queue.async(), m.transposed().along(1), out, cleat::max).wait();
    CHECK(out.read(queue) == std::vector{4, 5, 6});
    cleat::sort(queue, m.along(1));
    CHECK(data.read(queue) == std::vector{1, 4, 6, 2, 3, 5});
}
