#include "records.hpp"

using cleat::detail::Family;
using test::Guarded;
using test::Item;

namespace {

/// Returns sorted items whose keys are below `bound`. Their tags tell equal keys apart.
std::vector<Item> sorted_items(std::size_t count, std::size_t bound, cl_uint seed) {
    std::vector<Item> items;
    for (const int key : test::sorted(test::random_below<int>(count, bound, seed)))
        items.push_back({key, static_cast<cl_uint>(2 * items.size()) + seed, 0});
    return items;
}

} // namespace

TEST_CASE("the set operations agree with the standard library's, for short and long series of equal keys",
          "[kernels]") {
    test::for_each_size(Family::sets, sizeof(Item), [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
        const std::size_t bound = std::array{n + 1, n / 8 + 1, std::size_t{3}}.at((n + margin) % 3);
        const std::vector<Item> a = sorted_items(n / 3, bound, 0), b = sorted_items(n - n / 3, bound, 1);
        const Guarded on_a{queue, a, margin}, on_b{queue, b, margin};
        const auto check = [&](const auto& on_host, const auto& on_device) {
            std::vector<Item> expected;
            on_host(a, b, std::back_inserter(expected), test::by_key);
            const Guarded out{queue, std::vector<Item>(expected.size()), margin};
            CHECK(on_device(queue, on_a.slice, on_b.slice, out.slice, test::by_key_snippet) == expected.size());
            out.check(expected);
        };
        check([](auto&&... all) { std::ranges::set_union(all...); },
              [](auto&&... all) { return cleat::set_union(all...); });
        check([](auto&&... all) { std::ranges::set_intersection(all...); },
              [](auto&&... all) { return cleat::set_intersection(all...); });
        check([](auto&&... all) { std::ranges::set_difference(all...); },
              [](auto&&... all) { return cleat::set_difference(all...); });
        check([](auto&&... all) { std::ranges::set_symmetric_difference(all...); },
              [](auto&&... all) { return cleat::set_symmetric_difference(all...); });
    });
}

TEST_CASE("a set operation takes an order, and refuses a short output and overlap") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer a{queue, std::vector{9, 5, 5, -1}}, b{queue, std::vector{7, 5, -1, -1}};
    const Guarded out{queue, std::vector(6, 0)};
    constexpr auto descending = cleat::SortOrder::descending;
    CHECK(cleat::set_union(queue.async(), a, b, out.slice, descending).get() == 6);
    out.check({9, 7, 5, 5, -1, -1});
    CHECK_ERROR(cleat::set_union(queue, a, b, out.slice.slice(0, 5), descending), "set_union", "has 5", "needs 6");
    CHECK_ERROR(cleat::set_difference(queue, a, b, a, descending), "set_difference", "the first input", "overlap");
}

TEST_CASE("merge_by_key moves each value with its key", "[kernels]") {
    test::for_each_size(Family::merge, sizeof(Item), [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
        const std::vector<Item> a = sorted_items(n - n / 3, n / 5 + 1, 0), b = sorted_items(n / 3, n / 5 + 1, 1);
        std::vector<Item> merged;
        std::merge(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(merged), test::by_key);
        const auto keys_of = [](const std::vector<Item>& items) {
            std::vector<int> keys(items.size());
            std::transform(items.begin(), items.end(), keys.begin(), [](const Item& item) { return item.key; });
            return keys;
        };
        const Guarded a_keys{queue, keys_of(a), margin}, b_keys{queue, keys_of(b)}, keys{queue, std::vector<int>(n)};
        const Guarded a_values{queue, a}, b_values{queue, b, margin}, values{queue, std::vector<Item>(n)};
        cleat::merge_by_key(queue, a_keys.slice, a_values.slice, b_keys.slice, b_values.slice, keys.slice,
                            values.slice);
        keys.check(keys_of(merged));
        values.check(merged);
    });
}
