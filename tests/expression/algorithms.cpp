// Each algorithm reads expressions and writes windows.
#include "host_array.hpp"

using cleat::lazy;

namespace {

/// Every second element of a buffer, from the last to the first.
class Strided {
public:
    Strided(const cleat::Queue& queue, const std::vector<int>& values) : whole_{queue, spread(values)} {
        window = lazy(whole_.slice).slice({.step = -2});
    }

    /// Checks that the window holds these values, and that the elements between them are unchanged.
    void check(const std::vector<int>& expected) const { whole_.check(spread(expected)); }

    cleat::Expression<int> window;

private:
    static std::vector<int> spread(const std::vector<int>& values) {
        std::vector<int> whole;
        for (const int value : values)
            whole.insert(whole.end(), {value, -1});
        std::reverse(whole.begin(), whole.end());
        return whole;
    }

    test::Guarded<int> whole_;
};

/// `computed` has the same values as `host`.
struct Inputs {
    cleat::Queue queue = test::own_rig().queue;
    std::size_t n = test::simulated() ? 300 : 5003;
    std::vector<int> host = test::random_below<int>(n, 40), zeros = std::vector(n, 0), positions = test::iota<int>(n);
    cleat::Expression<int> computed = -lazy(cleat::Buffer{queue, host}) * -1, counted = cleat::indices<int>(n);

    [[nodiscard]] std::vector<int> padded(std::vector<int> values) const {
        values.resize(n);
        return values;
    }
};

} // namespace

TEST_CASE_METHOD(Inputs, "the reductions and searches read expressions") {
    const int squares = std::inner_product(host.begin(), host.end(), host.begin(), 0);
    CHECK(cleat::reduce(queue, computed * computed) == squares);
    CHECK(cleat::transform_reduce(queue, computed, computed, 0, cleat::plus, "x * y") == squares);
    CHECK(std::cmp_equal(cleat::count_if(queue, counted, computed == 3), std::count(host.begin(), host.end(), 3)));
    CHECK(std::cmp_equal(cleat::find_if(queue, computed, "x == 7"),
                         std::find(host.begin(), host.end(), 7) - host.begin()));
    CHECK(std::cmp_equal(cleat::max_element(queue, computed * 0.5F),
                         std::max_element(host.begin(), host.end()) - host.begin()));
    CHECK(cleat::nth_value(queue, computed, n / 3) == test::sorted(host)[n / 3]);
    CHECK_ERROR(cleat::count_if(queue, counted.slice(1, 5), computed == 3), "count_if", "the predicate", "5");
}

TEST_CASE("copy_if takes an expression as its predicate", "[kernels]") {
    test::for_each_size(
        cleat::detail::Family::select, 4, [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
            const std::vector<float> host = test::random_below<float>(n, 100);
            const test::Guarded data{queue, host, margin};
            for (const int least : {50, 98}) {
                std::vector<int> expected = test::iota<int>(n);
                std::erase_if(expected,
                              [&](int i) { return host[static_cast<std::size_t>(i)] <= static_cast<float>(least); });
                const test::Guarded found{queue, std::vector(n, -1), margin};
                CHECK(cleat::copy_if(queue, cleat::indices<int>(n), found.slice, lazy(data.slice) > least) ==
                      expected.size());
                found.check(expected);
            }
        });
}

TEST_CASE("a sparse product is one segmented reduction", "[kernels]") {
    for (const test::Rig& rig : test::both_rigs()) {
        const std::size_t entries = test::some_size(), size = entries / 9;
        const auto values = test::small_numbers<float>(entries), vector = test::random_below<float>(size, 5);
        const auto columns = test::random_below<std::size_t>(entries, size),
                   starts = test::sorted(test::random_below<std::size_t>(size + 1, entries));
        std::vector<float> expected(size);
        for (std::size_t row = 0; row < size; ++row)
            for (std::size_t k = starts[row]; k < starts[row + 1]; ++k)
                expected[row] += values[k] * vector[columns[k]];
        const cleat::Queue& on = rig.queue;
        const test::Guarded product{on, vector};
        cleat::segmented_reduce(on,
                                cleat::Buffer{on, values} * lazy(cleat::Buffer{on, vector})[cleat::Buffer{on, columns}],
                                cleat::Buffer{on, starts}, product.slice);
        product.check(expected);
    }
}

TEST_CASE_METHOD(Inputs, "the elementwise algorithms and permutations write windows") {
    const Strided out{queue, zeros};
    const std::vector<int> backwards(host.rbegin(), host.rend());
    cleat::iota(queue, out.window);
    out.check(positions);
    cleat::transform(queue, computed, out.window, out.window, "x + y - i");
    out.check(host);
    cleat::gather(queue, n - 1 - counted, computed, out.window);
    out.check(backwards);
    cleat::reverse(queue, out.window);
    out.check(host);
    cleat::scatter(queue, computed, n - 1 - counted, out.window);
    out.check(backwards);
    cleat::upper_bound(queue, 2 * counted, 2 * computed - 1, out.window);
    out.check(host);

    const cleat::Buffer<int> plain{queue.context(), n};
    cleat::Random for_plain{3}, for_window{3};
    for_plain.uniform(queue, plain, 0, 1000);
    for_plain.shuffle(queue, plain);
    for_window.uniform(queue, out.window, 0, 1000);
    for_window.shuffle(queue, out.window);
    out.check(plain.read(queue));
}

TEST_CASE_METHOD(Inputs, "the compactions and the algorithms by key write windows") {
    const Strided data{queue, host}, keys{queue, zeros}, sums{queue, zeros};
    std::vector<int> expected = host;
    const auto is_odd = [](int x) { return x % 2 != 0; };
    CHECK(std::cmp_equal(cleat::partition(queue, data.window, data.window % 2 != 0),
                         std::stable_partition(expected.begin(), expected.end(), is_odd) - expected.begin()));
    data.check(expected);

    std::vector<int> totals((n + 9) / 10), running = host;
    for (std::size_t i = 0; i < n; ++i)
        running[i] = totals[i / 10] += host[i];
    CHECK(cleat::reduce_by_key(queue, counted / 10, computed, keys.window, sums.window) == totals.size());
    keys.check(padded(test::iota<int>(totals.size())));
    sums.check(padded(totals));
    cleat::inclusive_scan_by_key(queue, counted / 10, computed, sums.window);
    sums.check(running);
}

TEST_CASE_METHOD(Inputs, "the sorts, merges and histograms read expressions and write windows") {
    const Strided keys{queue, host}, order{queue, positions};
    const std::vector<int> stable = test::sorted(
        positions, [&](int a, int b) { return host[static_cast<std::size_t>(a)] < host[static_cast<std::size_t>(b)]; });
    cleat::sort_by_key(queue, keys.window, order.window);
    keys.check(test::sorted(host));
    order.check(stable);
    cleat::merge(queue, 2 * counted.slice(0, n - n / 2), 2 * counted.slice(0, n / 2) + 1, order.window);
    order.check(positions);
    cleat::argsort(queue, computed, order.window);
    order.check(stable);

    const Strided least{queue, {0, 0}}, places{queue, {0, 0}}, counts{queue, std::vector(40, 7)};
    cleat::top_k(queue, computed, least.window, places.window, cleat::SortOrder::ascending);
    places.check({stable[0], stable[1]});
    cleat::histogram(queue, computed, counts.window);
    std::vector<int> expected(40);
    for (const int value : host)
        ++expected[static_cast<std::size_t>(value)];
    counts.check(expected);
}
