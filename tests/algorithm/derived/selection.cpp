#include "records.hpp"

using cleat::SortOrder;
using cleat::detail::Family;
using test::Guarded;
using test::Item;

namespace {

/// Returns the indices of the values in the order of a stable sort.
template <class T, class Less>
std::vector<int> stable_order(const std::vector<T>& values, Less less) {
    return test::sorted(test::iota<int>(values.size()), [&](int a, int b) {
        return less(values[static_cast<std::size_t>(a)], values[static_cast<std::size_t>(b)]);
    });
}

template <class T, class Order>
void check_top_k(const cleat::Queue& queue, const std::vector<T>& host, std::vector<int> expected, std::size_t k,
                 const Order& order) {
    CAPTURE(k);
    expected.resize(k);
    std::vector<T> first(k);
    std::transform(expected.begin(), expected.end(), first.begin(),
                   [&](int index) { return host[static_cast<std::size_t>(index)]; });
    const Guarded in{queue, host}, values{queue, std::vector<T>(k)};
    const Guarded indices{queue, std::vector(k, -1)};
    cleat::top_k(queue, in.slice, values.slice, indices.slice, order);
    values.check(first);
    indices.check(expected);
    in.check(host);
}

/// Numbers with many ties, and with both zeros and two NaNs.
std::vector<float> tied_reals(std::size_t count) {
    const std::array special{0.0F, -0.0F, NAN, -NAN, INFINITY, -INFINITY};
    std::vector<float> values;
    for (const std::size_t kind : test::random_below<std::size_t>(count, 30))
        values.push_back(kind < special.size()
                             ? special.at(kind)
                             : std::ldexp(static_cast<float>(kind) - 17.5F, static_cast<int>(values.size() % 3)));
    return values;
}

bool ascends(float a, float b) { return a < b || (!std::isnan(a) && std::isnan(b)); }

} // namespace

TEST_CASE("top_k agrees with a stable sort, for few and for many elements", "[kernels]") {
    test::for_each_size(Family::reduce, 4, [](const cleat::Queue& queue, std::size_t n, std::size_t) {
        const std::vector<int> host = test::random_below<int>(n, n / 4 + 1);
        const std::vector<int> expected = stable_order(host, std::greater{});
        for (const std::size_t k : {std::size_t{0}, std::size_t{1}, std::size_t{5}, std::size_t{16}, n})
            check_top_k(queue, host, expected, std::min(k, n), SortOrder::descending);
    });
}

TEST_CASE("top_k takes the earlier of equal elements, in any order", "[kernels]") {
    for (const test::Rig& rig : test::one_rig()) {
        CAPTURE(rig.name);
        const std::size_t n = test::some_size();
        const std::vector<Item> items = test::random_items(n);
        check_top_k(rig.queue, items, stable_order(items, test::by_key), 11, std::string_view{test::by_key_snippet});
        const std::vector<float> reals = tied_reals(n);
        check_top_k(rig.queue, reals, stable_order(reals, [](float a, float b) { return ascends(b, a); }), 11,
                    SortOrder::descending);
        for (const std::vector<int>& host : {std::vector(n, 3), test::iota<int>(n)})
            check_top_k(rig.queue, host, stable_order(host, std::greater{}), 11, SortOrder::descending);
    }
}

TEST_CASE("nth_value returns the very element that a sort puts there", "[kernels]") {
    for (const test::Rig& rig : test::both_rigs()) {
        for (const std::size_t n : {std::size_t{1}, test::some_size()}) {
            const std::vector<float> host = tied_reals(n), expected = test::sorted(host, ascends);
            const Guarded in{rig.queue, host};
            for (std::size_t position = 0; position < n; position += n / (test::simulated() ? 4 : 41) + 1) {
                CAPTURE(rig.name, n, position);
                CHECK(std::bit_cast<cl_uint>(cleat::nth_value(rig.queue, in.slice, position)) ==
                      std::bit_cast<cl_uint>(expected[position]));
            }
            in.check(host);
        }
    }
}

TEMPLATE_TEST_CASE("nth_value finds integers of every width", "[kernels]", std::int8_t, cl_ushort, cl_long) {
    for (const test::Rig& rig : test::one_rig()) {
        const std::vector<TestType> host = test::random_bits<TestType>(test::some_size()),
                                    expected = test::sorted(host, std::greater{});
        const cleat::Buffer in{rig.queue, host};
        for (const std::size_t position : {std::size_t{0}, host.size() / 3, host.size() - 1})
            CHECK(cleat::nth_value(rig.queue.async(), in, position, SortOrder::descending).get() == expected[position]);
    }
}

TEST_CASE("argsort is stable, and nth_value takes a comparison") {
    const cleat::Queue queue = test::own_rig().queue;
    for (const std::size_t n : {std::size_t{0}, test::some_size()}) {
        const std::vector<Item> items = test::random_items(n);
        const std::vector<float> reals = tied_reals(n);
        const Guarded on_items{queue, items};
        const Guarded indices{queue, std::vector(n, -1)};
        cleat::argsort(queue, on_items.slice, indices.slice, test::by_key_snippet);
        indices.check(stable_order(items, test::by_key));
        cleat::argsort(queue, cleat::Buffer{queue, reals}, indices.slice);
        indices.check(stable_order(reals, ascends));
        if (n != 0)
            CHECK(cleat::nth_value(queue, on_items.slice, n / 2, test::by_key_snippet).tag ==
                  test::sorted(items, test::by_key)[n / 2].tag);
        on_items.check(items);
    }
}

TEST_CASE("a selection refuses sizes that do not agree, overlap and narrow indices") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer in{queue, test::iota<int>(300)}, out = in.clone(queue), indices = in.clone(queue);
    CHECK_ERROR(cleat::top_k(queue, in.slice(0, 2), out.slice(0, 3), indices.slice(0, 3)), "top_k", "3", "only 2");
    CHECK_ERROR(cleat::top_k(queue, in, out.slice(0, 3), indices.slice(0, 4)), "the values", "the indices");
    CHECK_ERROR(cleat::top_k(queue, in, in.slice(0, 3), indices.slice(0, 3)), "overlap");
    CHECK_ERROR(cleat::top_k(queue, in, in, indices), "overlap");
    CHECK_ERROR(cleat::top_k(queue, in, out.slice(0, 4), indices.as<cl_uchar>().slice(0, 4)), "too narrow");
    CHECK_ERROR(cleat::nth_value(queue, in, 300), "nth_value", "position 300", "300 elements");
    CHECK_ERROR(cleat::argsort(queue, in, in), "argsort", "overlap");
    CHECK_ERROR(cleat::argsort(queue, in, indices.slice(0, 5)), "300", "5");
    CHECK(in.read(queue) == test::iota<int>(300));
}

TEST_CASE("top_k by a comparison that a NaN upsets still gives distinct elements") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer in{queue, std::vector<float>{1, NAN, 5, 3, 2, 4}}, values = in.clone(queue);
    const cleat::Buffer indices{queue, std::vector(6, -7)};
    cleat::top_k(queue, in, values, indices, "a > b");
    CHECK(test::sorted(indices.read(queue)) == test::iota<int>(6));
}

TEMPLATE_TEST_CASE("argsort takes keys that are narrower or wider than its indices", "", std::uint8_t, std::int64_t) {
    const std::vector<TestType> host = test::random_bits<TestType>(test::simulated() ? 300 : 5003);
    for (const test::Rig& rig : test::both_rigs()) {
        CAPTURE(rig.name);
        const Guarded order{rig.queue, std::vector(host.size(), -1), 16};
        cleat::argsort(rig.queue, cleat::Buffer{rig.queue, host}, order.slice);
        order.check(stable_order(host, std::less{}));
    }
}

TEST_CASE("argsort fills a buffer that kernels may only write") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer<int> order{queue.context(), 3, {.access = cleat::Access::write_only}};
    cleat::argsort(queue, cleat::Buffer{queue, std::vector{7, 9, 8}}, order);
    CHECK(order.read(queue) == std::vector{0, 2, 1});
}
