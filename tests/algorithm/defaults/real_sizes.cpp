// Each algorithm as users get it: with nothing forced, on several million elements.
#include "algorithm/derived/records.hpp"

#include <iostream>

namespace {

using Uints = std::vector<cl_uint>;
using test::Item;

std::size_t real_size() {
    static const std::size_t size = [] {
        if (!test::simulated())
            return std::size_t{5'000'011};
        std::cout << "Oclgrind interprets each instruction, so it takes 5,003 elements and not five million.\n";
        return std::size_t{5'003};
    }();
    return size;
}

template <class T>
std::ptrdiff_t difference(const cleat::Buffer<T>& buffer, const std::vector<T>& expected) {
    return test::first_difference(buffer.read(test::queue()), expected);
}

/// A radix sort on the host, because an unoptimised `std::stable_sort` would take most of the test's time.
template <class T, class Key>
std::vector<T> sorted_by(std::vector<T> values, Key key) {
    std::vector<T> spare(values.size());
    for (const unsigned shift : {0U, 16U}) {
        std::vector<std::size_t> places(65537);
        for (const T& value : values)
            ++places[(key(value) >> shift & 0xFFFFU) + 1];
        std::partial_sum(places.begin(), places.end(), places.begin());
        for (const T& value : values)
            spare[places[key(value) >> shift & 0xFFFFU]++] = value;
        values.swap(spare);
    }
    return values;
}

Uints ascending(Uints values) {
    return sorted_by(std::move(values), [](cl_uint value) { return value; });
}

/// What the tests share. Never destroyed: Oclgrind corrupts its heap when it is called from a static's destructor.
struct RealInput {
    const cleat::Queue& queue = test::queue();
    std::size_t n = real_size();
    Uints host = test::random_bits<cl_uint>(n), ordered = ascending(host);
    cleat::Buffer<cl_uint> in{queue, host}, out{queue.context(), n}, second{queue.context(), n};

    template <class Make>
    [[nodiscard]] Uints made(Make make) const {
        Uints values(n);
        for (cl_uint i = 0; i < n; ++i)
            values[i] = static_cast<cl_uint>(make(i));
        return values;
    }
};

const RealInput& real_input() {
    static const RealInput& input = *new RealInput;
    return input;
}

} // namespace

TEST_CASE("at a real size: the elementwise algorithms") {
    const RealInput& on = real_input();
    cleat::transform(on.queue, on.in, on.out, "x / 3 + 1");
    CHECK(difference(on.out, on.made([&](cl_uint i) { return on.host[i] / 3 + 1; })) == -1);
    cleat::generate(on.queue, on.out, "i * 7");
    CHECK(difference(on.out, on.made([](cl_uint i) { return i * 7; })) == -1);
    cleat::iota(on.queue, on.out, 5);
    cleat::for_each(on.queue, on.n, cleat::Snippet{"p[i] += 2"}.writing("p", on.out));
    CHECK(difference(on.out, test::iota<cl_uint>(on.n, 7)) == -1);
    cleat::reverse(on.queue, on.out);
    CHECK(difference(on.out, on.made([&](cl_uint i) { return on.n + 6 - i; })) == -1);
}

TEST_CASE("at a real size: gather and scatter") {
    const RealInput& on = real_input();
    Uints indices = on.made([&](cl_uint i) { return (i * std::uint64_t{4096} + 9) % on.n; }); // n is odd
    const cleat::Buffer places{on.queue, indices};
    cleat::gather(on.queue, places, on.in, on.out);
    CHECK(difference(on.out, on.made([&](cl_uint i) { return on.host[indices[i]]; })) == -1);
    cleat::scatter(on.queue, on.out, places, on.second);
    CHECK(difference(on.second, on.host) == -1);
    places.write_at(on.queue, on.n - 2, CL_UINT_MAX);
    CHECK_ERROR(cleat::gather(on.queue.async(), places, on.in, on.out).wait(),
                "element " + std::to_string(on.n - 2) + " of the indices is 4294967295");
}

TEST_CASE("at a real size: reductions and searches") {
    const RealInput& on = real_input();
    std::uint64_t sum = 0;
    std::size_t odd = 0;
    Uints counts(1000);
    for (const cl_uint value : on.host) {
        sum += value;
        odd += value % 2;
        ++counts[value % 1000];
    }
    const auto place_of = [&](cl_uint value) {
        return static_cast<std::size_t>(std::find(on.host.begin(), on.host.end(), value) - on.host.begin());
    };
    CHECK(cleat::reduce(on.queue, on.in, std::uint64_t{0}) == sum);
    CHECK(cleat::transform_reduce(on.queue, on.in, 0U, "a + b", "x % 2") == odd);
    CHECK(cleat::count_if(on.queue, on.in, "x % 2") == odd);
    CHECK(cleat::find_if(on.queue, on.in, cleat::Snippet{"x == y"}.with("y", on.host.back())) ==
          place_of(on.host.back()));
    CHECK(cleat::min_element(on.queue, on.in) == place_of(on.ordered.front()));
    CHECK(cleat::max_element(on.queue, on.in) == place_of(on.ordered.back()));
    cleat::histogram(on.queue, on.in, on.out.slice(0, counts.size()), "x % 1000");
    CHECK(test::first_difference(on.out.slice(0, counts.size()).read(on.queue), counts) == -1);

    const cleat::Buffer<cl_uint> sorted{on.queue, on.ordered};
    Uints bounds(on.n);
    for (cl_uint i = 1; i < on.n; ++i)
        bounds[i] = on.ordered[i] == on.ordered[i - 1] ? bounds[i - 1] : i;
    cleat::lower_bound(on.queue, sorted, sorted, on.out);
    CHECK(difference(on.out, bounds) == -1);
    for (auto i = static_cast<cl_uint>(on.n); i != 0; --i)
        bounds[i - 1] = i != on.n && on.ordered[i] == on.ordered[i - 1] ? bounds[i] : i;
    cleat::upper_bound(on.queue, sorted, sorted, on.out);
    CHECK(difference(on.out, bounds) == -1);
}

TEST_CASE("at a real size: scans and compactions") {
    const RealInput& on = real_input();
    Uints expected(on.n);
    std::inclusive_scan(on.host.begin(), on.host.end(), expected.begin());
    cleat::inclusive_scan(on.queue, on.in, on.out);
    CHECK(difference(on.out, expected) == -1);
    std::exclusive_scan(on.host.begin(), on.host.end(), expected.begin(), 3U);
    cleat::exclusive_scan(on.queue, on.in, on.out, 3, "a + b");
    CHECK(difference(on.out, expected) == -1);

    expected = on.host;
    const auto end = std::stable_partition(expected.begin(), expected.end(), [](cl_uint x) { return x % 8 != 0; });
    const Uints passed(expected.begin(), end);
    const cleat::Buffer<cl_uint> exact{on.queue.context(), passed.size()};
    CHECK(cleat::copy_if(on.queue, on.in, exact, "x % 8") == passed.size());
    CHECK(difference(exact, passed) == -1);
    on.in.copy_to(on.queue, on.out);
    CHECK(cleat::partition(on.queue, on.out, "x % 8") == passed.size());
    CHECK(difference(on.out, expected) == -1);
}

TEST_CASE("at a real size: the calls by key") {
    const RealInput& on = real_input();
    // The first half is one run, and the other runs are short.
    const Uints keys = on.made([&](cl_uint i) { return i < on.n / 2 ? 7 : on.host[i] % 2; });
    Uints unique, totals, inclusive(on.n), exclusive(on.n);
    for (std::size_t i = 0; i < on.n; ++i) {
        if (i == 0 || keys[i] != keys[i - 1]) {
            unique.push_back(keys[i]);
            totals.push_back(0);
        }
        exclusive[i] = totals.back();
        inclusive[i] = totals.back() += on.host[i];
    }
    const cleat::Buffer<cl_uint> on_keys{on.queue, keys}, keys_out{on.queue.context(), unique.size()},
        totals_out{on.queue.context(), unique.size()};
    CHECK(cleat::unique_copy(on.queue, on_keys, totals_out) == unique.size());
    CHECK(difference(totals_out, unique) == -1);
    CHECK(cleat::reduce_by_key(on.queue, on_keys, on.in, keys_out, totals_out) == unique.size());
    CHECK(difference(keys_out, unique) == -1);
    CHECK(difference(totals_out, totals) == -1);
    cleat::inclusive_scan_by_key(on.queue, on_keys, on.in, on.out);
    CHECK(difference(on.out, inclusive) == -1);
    cleat::exclusive_scan_by_key(on.queue, on_keys, on.in, on.out);
    CHECK(difference(on.out, exclusive) == -1);
}

TEST_CASE("at a real size: sorts and merge") {
    const RealInput& on = real_input();
    on.in.copy_to(on.queue, on.out);
    cleat::sort(on.queue, on.out);
    CHECK(difference(on.out, on.ordered) == -1);

    const Uints order = sorted_by(test::iota<cl_uint>(on.n), [&](cl_uint i) { return on.host[i]; });
    on.in.copy_to(on.queue, on.out);
    cleat::iota(on.queue, on.second);
    cleat::sort_by_key(on.queue, on.out, on.second);
    CHECK(difference(on.out, on.ordered) == -1);
    CHECK(difference(on.second, order) == -1);

    const std::size_t cut = on.n / 3;
    on.in.copy_to(on.queue, on.second);
    cleat::sort(on.queue, on.second.slice(0, cut));
    cleat::sort(on.queue, on.second.slice(cut, on.n - cut), "a < b");
    on.out.fill(on.queue, 0);
    cleat::merge(on.queue, on.second.slice(0, cut), on.second.slice(cut, on.n - cut), on.out);
    CHECK(difference(on.out, on.ordered) == -1);
}

TEST_CASE("at a real size: selections and argsort") {
    const RealInput& on = real_input();
    const Uints order = sorted_by(test::iota<cl_uint>(on.n), [&](cl_uint i) { return on.host[i]; });
    cleat::argsort(on.queue, on.in, on.out);
    CHECK(difference(on.out, order) == -1);
    cleat::top_k(on.queue, on.in, on.out.slice(0, 100), on.second.slice(0, 100), cleat::SortOrder::ascending);
    CHECK(on.out.slice(0, 100).read(on.queue) == Uints(on.ordered.begin(), on.ordered.begin() + 100));
    CHECK(on.second.slice(0, 100).read(on.queue) == Uints(order.begin(), order.begin() + 100));
    CHECK(cleat::nth_value(on.queue, on.in, on.n / 3) == on.ordered[on.n / 3]);
}

TEST_CASE("at a real size: sets, removal in place and a weighted histogram") {
    const RealInput& on = real_input();
    const Uints a = on.made([&](cl_uint i) { return on.ordered[i] >> 12; }),
                b = on.made([](cl_uint i) { return i / 5; });
    const cleat::Buffer first{on.queue, a}, second{on.queue, b};
    const auto check_front = [&](const cleat::Buffer<cl_uint>& data, std::size_t count, const Uints& expected) {
        CHECK(test::first_difference(data.slice(0, count).read(on.queue), expected) == -1);
    };
    Uints expected;
    std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(expected));
    const cleat::Buffer<cl_uint> both{on.queue.context(), 2 * on.n};
    check_front(both, cleat::set_symmetric_difference(on.queue, first, second, both), expected);

    Uints sums(70'000);
    for (std::size_t i = 0; i < on.n; ++i)
        sums[on.host[i] % sums.size()] += b[i];
    const cleat::Buffer<cl_uint> on_sums{on.queue.context(), sums.size()};
    cleat::weighted_histogram(on.queue, on.in, second, on_sums, "x % 70000");
    CHECK(difference(on_sums, sums) == -1);

    expected = a;
    expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
    check_front(first, cleat::unique(on.queue, first), expected);
    expected = on.host;
    std::erase_if(expected, [](cl_uint x) { return x % 9 == 0; });
    on.in.copy_to(on.queue, on.out);
    check_front(on.out, cleat::remove_if(on.queue, on.out, "x % 9 == 0"), expected);
}

TEST_CASE("at a real size: segments") {
    const RealInput& on = real_input();
    // One segment holds a third of the elements, 300 neighbours share the next third, and the rest are tiny.
    Uints offsets{0}, sums, segment_of(on.n);
    for (std::size_t end = on.n / 3; offsets.back() < on.n;
         end += end < on.n / 3 * 2 ? on.n / 900 : offsets.size() % 5) {
        const auto stop = static_cast<cl_uint>(std::min(end, on.n));
        sums.push_back(std::accumulate(on.host.begin() + offsets.back(), on.host.begin() + stop, 1U));
        std::fill(segment_of.begin() + offsets.back(), segment_of.begin() + stop, static_cast<cl_uint>(sums.size()));
        offsets.push_back(stop);
    }
    const cleat::Buffer<cl_uint> on_offsets{on.queue, offsets}, on_sums{on.queue.context(), sums.size()};
    cleat::segmented_reduce(on.queue, on.in, on_offsets, on_sums, 1);
    CHECK(difference(on_sums, sums) == -1);
    on_sums.fill(on.queue, 0);
    cleat::segmented_reduce(on.queue, on.in, on_offsets, on_sums, 1, "a + b");
    CHECK(difference(on_sums, sums) == -1);

    const Uints order = sorted_by(sorted_by(test::iota<cl_uint>(on.n), [&](cl_uint i) { return on.host[i]; }),
                                  [&](cl_uint i) { return segment_of[i]; });
    on.in.copy_to(on.queue, on.out);
    cleat::segmented_sort(on.queue, on.out, on_offsets);
    CHECK(difference(on.out, on.made([&](cl_uint i) { return on.host[order[i]]; })) == -1);
}

TEST_CASE("at a real size: random numbers") {
    const RealInput& on = real_input();
    // The end of a long fill must be what a short fill gives at that position of the stream.
    const auto check_end = [&]<class T>(const cleat::Buffer<T>& whole, const auto& fill) {
        const std::size_t tail = 101, head = on.n - tail;
        cleat::Random first{3}, second{3};
        fill(first, whole);
        second.discard(head);
        const cleat::Buffer<T> end{on.queue.context(), tail};
        fill(second, end);
        CHECK(difference(end, whole.slice(head, tail).read(on.queue)) == -1);
    };
    check_end(on.out, [&](cleat::Random& random, const auto& out) { random.bits(on.queue, out); });
    check_end(on.out.as<float>(), [&](cleat::Random& random, const auto& out) { random.uniform(on.queue, out, 0, 1); });
    check_end(on.out.as<float>(), [&](cleat::Random& random, const auto& out) { random.normal(on.queue, out); });

    on.in.copy_to(on.queue, on.out);
    cleat::Random{3}.shuffle(on.queue, on.out);
    const Uints shuffled = on.out.read(on.queue);
    CHECK(test::first_difference(ascending(shuffled), on.ordered) == -1);
    CHECK(std::inner_product(shuffled.begin(), shuffled.end(), on.host.begin(), 0, std::plus{}, std::equal_to{}) < 10);
}

TEST_CASE("at a real size: structs") {
    const RealInput& on = real_input();
    std::vector<Item> items = test::random_items(on.n / 3);
    const cleat::Buffer data{on.queue, items}, scanned = data.clone(on.queue);
    cleat::transform(on.queue, data, data, "{ x.key += 5; return x; }");
    for (Item& item : items)
        item.key += 5;
    CHECK(difference(data, items) == -1);

    cleat::inclusive_scan(on.queue, data, scanned, "{ a.key = b.key; a.tag += b.tag; a.weight = b.weight; return a; }");
    std::vector<Item> sums = items;
    for (std::size_t i = 1; i < sums.size(); ++i)
        sums[i].tag += sums[i - 1].tag;
    CHECK(difference(scanned, sums) == -1);
    CHECK(cleat::reduce(on.queue, data, Item{}, "{ b.tag += a.tag; return b; }").tag == sums.back().tag);

    cleat::sort(on.queue, data, test::by_key_snippet);
    CHECK(difference(data, sorted_by(items, [](const Item& item) { return static_cast<cl_uint>(item.key); })) == -1);
}
