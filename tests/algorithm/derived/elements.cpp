#include "records.hpp"

#include <cleat/workspace/array.hpp>

using test::Guarded;
using test::Item;

namespace {

/// This struct's name is also a macro of the kernels.
struct TILE {
    cl_uint key;
    std::array<cl_uint, 99> rest;
};
CLEAT_STRUCT(TILE, key, rest);

struct OneWord {
    cl_uint tag;
    std::array<cl_uchar, 12> name;
};
CLEAT_STRUCT(OneWord, tag, name);

struct ThreeBytes {
    cl_uchar tag;
    std::array<cl_uchar, 2> name;
};
CLEAT_STRUCT(ThreeBytes, tag, name);

struct Bounds {
    int low, high;
};
CLEAT_STRUCT(Bounds, low, high);

} // namespace

TEST_CASE("structs are transformed, reduced and scanned", "[kernels]") {
    for (const test::Rig& rig : test::both_rigs()) {
        CAPTURE(rig.name);
        std::vector<Item> host = test::random_items(test::some_size());
        const Guarded data{rig.queue, host};
        const char* const snippet = "(Item){max(a.key, b.key), b.tag, a.weight + b.weight}";
        const auto combine = [](const Item& a, const Item& b) {
            return Item{std::max(a.key, b.key), b.tag, a.weight + b.weight};
        };
        const Item initial{-9, 0, 1};
        CHECK(test::first_difference<Item>({cleat::reduce(rig.queue, data.slice, initial, snippet)},
                                           {std::accumulate(host.begin(), host.end(), initial, combine)}) == -1);
        cleat::inclusive_scan(rig.queue, data.slice, data.slice, snippet);
        std::partial_sum(host.begin(), host.end(), host.begin(), combine);
        data.check(host);
    }
}

TEST_CASE("snippets may build small structs, several of which one work-item holds", "[kernels]") {
    constexpr const char* to_bounds = "(Bounds){x, x + 1}";
    constexpr const char* joined = "(Bounds){min(a.low, b.low), a.high + b.high}";
    const auto join = [](Bounds a, Bounds b) { return Bounds{std::min(a.low, b.low), a.high + b.high}; };
    const std::size_t n = test::some_size();
    const std::vector<int> numbers = test::random_below<int>(n, 1000);
    std::vector<Bounds> bounds(n), scanned(n);
    std::transform(numbers.begin(), numbers.end(), bounds.begin(), [](int x) { return Bounds{x, x + 1}; });
    std::partial_sum(bounds.begin(), bounds.end(), scanned.begin(), join);
    for (const test::Rig& rig : test::both_rigs()) {
        CAPTURE(rig.name);
        const cleat::Queue& queue = rig.queue;
        const cleat::Buffer in{queue, numbers}, keys{queue, std::vector(n, 7)};
        const cleat::Buffer<Bounds> made{queue.context(), n}, out{queue.context(), n};
        const auto check = [&](const std::vector<Bounds>& expected) {
            CHECK(test::first_difference(out.slice(0, expected.size()).read(queue), expected) == -1);
            out.fill(queue, Bounds{});
        };
        cleat::transform(queue, in, made, to_bounds);
        REQUIRE(test::first_difference(made.read(queue), bounds) == -1);
        cleat::inclusive_scan(queue, made, out, joined);
        check(scanned);
        cleat::inclusive_scan_by_key(queue, keys, made, out, joined);
        check(scanned);
        cleat::reduce_into(queue, made, out.slice(0, 1), Bounds{INT_MAX, 0}, joined);
        check({scanned.back()});
        const cleat::Buffer offsets{queue, std::vector{0, static_cast<int>(n)}};
        cleat::segmented_reduce(queue, made, offsets, out.slice(0, 1), Bounds{INT_MAX, 0}, joined);
        check({scanned.back()});
    }
}

TEST_CASE("large structs get tiles that fit") {
    for (const test::Rig& rig : test::thorough() ? test::all_rigs() : std::vector{test::small_gpu_rig()}) {
        CAPTURE(rig.name);
        std::vector<TILE> host = test::random_bits<TILE>(test::simulated() ? 70 : 3001);
        const Guarded data{rig.queue, host};
        const auto odd = [](const TILE& x) { return x.key % 2 != 0; };
        cleat::sort(rig.queue, data.slice, "a.rest[98] < b.rest[98]");
        host = test::sorted(host, [](const TILE& a, const TILE& b) { return a.rest[98] < b.rest[98]; });
        CHECK(std::cmp_equal(cleat::partition(rig.queue, data.slice, "x.key % 2"),
                             std::stable_partition(host.begin(), host.end(), odd) - host.begin()));
        data.check(host);
        const TILE last = cleat::reduce(rig.queue, data.slice, host[0], "{ b.key += a.key; return b; }");
        CHECK(last.rest == host.back().rest);
        CHECK(last.key == std::accumulate(host.begin(), host.end(), host[0].key,
                                          [](cl_uint sum, const TILE& x) { return sum + x.key; }));
    }
}

TEMPLATE_TEST_CASE("a GPU sorts structs of one wide word, and of a few bytes", "", OneWord, ThreeBytes) {
    const std::vector<TestType> host = test::random_bits<TestType>(test::simulated() ? 300 : 5003);
    for (const test::Rig& rig : test::thorough() ? test::all_rigs() : std::vector{test::small_gpu_rig()}) {
        CAPTURE(rig.name);
        const Guarded data{rig.queue, host};
        if (std::is_same_v<TestType, ThreeBytes> && test::early_rusticl()) {
            CHECK_ERROR(cleat::sort(rig.queue, data.slice, "a.name[1] < b.name[1]"), "computes wrongly with ThreeBytes",
                        "field tag");
            cleat::reverse(rig.queue, data.slice); // which only moves them
            data.check({host.rbegin(), host.rend()});
            continue;
        }
        cleat::sort(rig.queue, data.slice, "a.name[1] < b.name[1]");
        data.check(test::sorted(host, [](const TestType& a, const TestType& b) { return a.name[1] < b.name[1]; }));
    }
}

TEST_CASE("bool elements are true or false") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer<bool> flags{queue.context(), 600};
    cleat::generate(queue, flags, "i % 2 * 256");
    CHECK(cleat::reduce(queue, flags, 0) == 300);
    CHECK(cleat::reduce(queue, flags, cleat::max));
    CHECK_FALSE(cleat::reduce(queue, flags, cleat::min));
    cleat::reduce_into(queue, flags.slice(1, 3), flags.slice(0, 1), "a != b");
    CHECK(flags.as<cl_uchar>().slice(0, 2).read(queue) == std::vector<cl_uchar>{0, 1});
}

TEST_CASE("the widest vectors and those of half are elements") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer numbers{queue, test::iota<cl_long>(48)};
    const cleat::long16 sum = cleat::reduce(queue, numbers.as<cleat::long16>());
    CHECK((sum[0] == 48 && sum[15] == 93));
    const cleat::Buffer halves{queue, std::vector{cleat::half{1.5}, cleat::half{-2}}};
    const auto pairs = halves.as<cleat::Vector<cleat::half, 2>>();
    cleat::transform(queue, pairs, pairs, cleat::Snippet{"x.yx * h"}.with("h", cleat::half{0.5}));
    CHECK(halves.read(queue) == std::vector{cleat::half{-1}, cleat::half{0.75}});
}

TEST_CASE("an Array goes wherever a buffer does") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Queue other{queue.context()};
    const cleat::Array<cl_uint> data{queue, std::vector{3U, 1U, 2U}}, scale{queue, 1, 10};
    const cleat::Snippet scaled = cleat::Snippet{"x * scale[0]"}.with("scale", scale);
    cleat::sort(queue.async(), data);
    cleat::transform(other, data, data, scaled);
    CHECK(std::ranges::equal(data.view(), std::vector{10U, 20U, 30U}));
    data.edit()[0] = 5;
    scale.edit()[0] = 2;
    cleat::transform(other.async(), data, data, scaled);
    CHECK(cleat::reduce(queue, data) == 110);
    const auto view = data.view();
    CHECK(cleat::reduce(queue.async(), data).get() == 110);
    CHECK_ERROR(cleat::sort(queue, data), "sort", "the keys", "view");
    CHECK_ERROR(cleat::sort(queue, cleat::Array<int>{}), "Array");
}
