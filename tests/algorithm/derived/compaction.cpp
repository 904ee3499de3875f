#include "records.hpp"

#include <cmath>

using cleat::detail::Family;
using test::Guarded;
using test::Item;

namespace {

/// Returns keys in runs of about the given length.
std::vector<cl_ushort> keys_in_runs(std::size_t count, std::size_t length) {
    std::vector<cl_ushort> keys;
    cl_ushort key = 0;
    for (const std::size_t draw : test::random_below<std::size_t>(count, length))
        keys.push_back(key = static_cast<cl_ushort>((key + (draw == 0 ? 1 : 0)) % 3));
    return keys;
}

} // namespace

TEST_CASE("partition is stable, and copy_if_into leaves its count on the device", "[kernels]") {
    test::for_each_size(Family::select, sizeof(Item), [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
        std::vector<Item> host = test::random_items(n);
        const Guarded data{queue, host, margin}, kept{queue, host, margin};
        const Guarded count{queue, std::vector{-1}};
        const auto limit = static_cast<float>(n % 9);
        const cleat::Snippet predicate = cleat::Snippet{"x.weight < limit"}.with("limit", limit);
        const auto end =
            std::stable_partition(host.begin(), host.end(), [&](const Item& x) { return x.weight < limit; });
        cleat::copy_if_into(queue, data.slice, kept.slice, count.slice, predicate);
        kept.check({host.begin(), end});
        count.check({static_cast<int>(end - host.begin())});
        CHECK(std::cmp_equal(cleat::partition(queue, data.slice, predicate), end - host.begin()));
        data.check(host);
    });
}

TEST_CASE("the calls by key agree with a loop, for an operation that is not commutative", "[kernels]") {
    test::for_each_size(Family::select, 8, [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
        const std::vector<cleat::uint2> values = test::random_maps(n);
        const cleat::uint2 initial{3, 4};
        for (const std::size_t length :
             test::simulated() ? std::vector{n % 90 + 1} : std::vector<std::size_t>{1, 4, 900, ~0U}) {
            CAPTURE(length);
            const std::vector<cl_ushort> keys = keys_in_runs(n, length);
            std::vector<cl_ushort> unique;
            std::vector<cleat::uint2> totals, inclusive, exclusive;
            for (std::size_t i = 0; i < n; ++i) {
                const bool begins = i == 0 || keys[i] != keys[i - 1];
                exclusive.push_back(begins ? initial : test::compose(initial, totals.back()));
                if (begins) {
                    unique.push_back(keys[i]);
                    totals.push_back(values[i]);
                } else {
                    totals.back() = test::compose(totals.back(), values[i]);
                }
                inclusive.push_back(totals.back());
            }
            const Guarded on_keys{queue, keys, margin}, first_keys{queue, keys}, second_keys{queue, keys};
            const Guarded in{queue, values, margin}, out{queue, values, margin};
            CHECK(cleat::unique_copy(queue, on_keys.slice, first_keys.slice) == unique.size());
            first_keys.check(unique);
            CHECK(cleat::reduce_by_key(queue, on_keys.slice, in.slice, second_keys.slice, out.slice,
                                       test::compose_snippet) == unique.size());
            second_keys.check(unique);
            out.check(totals);
            cleat::inclusive_scan_by_key(queue, on_keys.slice, in.slice, out.slice, test::compose_snippet);
            out.check(inclusive);
            cleat::exclusive_scan_by_key(queue, on_keys.slice, in.slice, in.slice, initial, test::compose_snippet);
            in.check(exclusive);
        }
    });
}

TEST_CASE("a commutative operation also starts anew at each key") {
    for (const test::Rig& rig : test::thorough() ? test::all_rigs() : std::vector{test::small_gpu_rig()}) {
        CAPTURE(rig.name);
        const std::vector<cl_ushort> keys = keys_in_runs(3 * test::some_size(), 300);
        std::vector<int> expected = test::small_numbers<int>(keys.size());
        const Guarded values{rig.queue, expected};
        for (std::size_t i = 1; i < keys.size(); ++i)
            expected[i] += keys[i] == keys[i - 1] ? expected[i - 1] : 0;
        cleat::inclusive_scan_by_key(rig.queue, cleat::Buffer{rig.queue, keys}, values.slice, values.slice);
        values.check(expected);
    }
}

namespace {

struct Padded {
    cl_uchar small;
    int sum;
};
CLEAT_STRUCT(Padded, small, sum);

} // namespace

TEST_CASE("a run of padded structs that ends at a tile's edge keeps its total") {
    const auto keys = test::iota<int>(9000);
    std::vector<Padded> values(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i)
        values[i].sum = 3 * keys[i];
    for (const test::Rig& rig : test::thorough() ? test::all_rigs() : std::vector{test::small_gpu_rig()}) {
        const cleat::Buffer in{rig.queue, keys}, kept = in.clone(rig.queue);
        const cleat::Buffer<Padded> out{rig.queue.context(), keys.size()};
        const auto reduce = [&] {
            return cleat::reduce_by_key(rig.queue, in, cleat::Buffer{rig.queue, values}, kept, out,
                                        "{ T r = b; r.small += a.small; r.sum += a.sum; return r; }");
        };
        if (test::early_rusticl()) {
            CHECK_ERROR(reduce(), "computes wrongly with Padded", "field small");
            continue;
        }
        CHECK(reduce() == keys.size());
        const std::vector<Padded> totals = out.read(rig.queue);
        CHECK(std::equal(totals.begin(), totals.end(), values.begin(),
                         [](Padded a, Padded b) { return a.sum == b.sum; }));
    }
}

TEST_CASE("equality is the sort's, or else a snippet's") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer reals{queue, std::vector{-0.0F, 0.0F, NAN, -NAN, 1.0F}};
    const Guarded unique{queue, std::vector<float>(5)};
    CHECK(cleat::unique_copy(queue.async(), reals, unique.slice).get() == 3);
    unique.check({-0.0F, NAN, 1.0F});

    const std::vector<Item> host{{1, 0, 0}, {1, 1, 0}, {2, 2, 0}};
    const Guarded keys{queue, host};
    const Guarded sums{queue, std::vector<cl_uint>(3)};
    CHECK(cleat::reduce_by_key(queue, cleat::Buffer{queue, host},
                               cleat::Buffer{queue, std::vector<cl_uchar>{200, 100, 7}}, keys.slice, sums.slice,
                               cleat::plus, "a.key == b.key") == 2);
    keys.check({host[0], host[2]});
    sums.check({300, 7});
}

TEST_CASE("an output may be exactly as long as the result, and a shorter one is an error", "[kernels]") {
    for (const test::Rig& rig : test::both_rigs()) {
        const cleat::Queue& queue = rig.queue;
        const std::size_t n = test::some_size() / 2 * 2, runs = n / 2;
        std::vector<cl_ushort> keys(n), unique(runs);
        const std::vector<cleat::uint2> values = test::random_maps(n);
        std::vector<cleat::uint2> totals(runs);
        for (std::size_t run = 0; run < runs; ++run) {
            keys[2 * run] = keys[2 * run + 1] = unique[run] = static_cast<cl_ushort>(run);
            totals[run] = test::compose(values[2 * run], values[2 * run + 1]);
        }
        const cleat::Buffer<cl_ushort> on_keys{queue, keys};
        const cleat::Buffer<cleat::uint2> on_values{queue, values};
        for (const std::size_t room : {runs, runs - 1, std::size_t{256}, std::size_t{0}}) {
            CAPTURE(rig.name, room);
            const auto check = [&](const char* output, const auto& call) {
                const Guarded out{queue, std::vector<cl_ushort>(room)};
                if (room == runs)
                    CHECK(call(out.slice) == runs);
                else
                    CHECK_ERROR(call(out.slice), output + (" has " + std::to_string(room)),
                                "needs " + std::to_string(runs));
                out.check({unique.data(), unique.data() + room});
            };
            check("the output", [&](auto out) { return cleat::copy_if(queue, on_keys, out, "i % 2"); });
            check("the output", [&](auto out) { return cleat::unique_copy(queue.async(), on_keys, out).get(); });
            const Guarded sums{queue, std::vector<cleat::uint2>(room)};
            check("the output of keys", [&](auto out) {
                return cleat::reduce_by_key(queue, on_keys, on_values, out, sums.slice, test::compose_snippet);
            });
            sums.check({totals.data(), totals.data() + room});
        }
        const Guarded two{queue, std::vector<cleat::uint2>(2)};
        CHECK_ERROR(
            cleat::reduce_by_key(queue, on_keys, on_values, on_keys.clone(queue), two.slice, test::compose_snippet),
            "the output of values has 2");
        two.check({totals[0], totals[1]});
    }
}

TEST_CASE("copy_if_into stores the full count, and writes nothing past a short output") {
    const cleat::Queue queue = test::own_rig().queue;
    const auto host = test::random_bits<cleat::uint8>(600); // a CPU stores such large elements one by one
    const Guarded out{queue, std::vector<cleat::uint8>(5)};
    const Guarded count{queue, std::vector{-1}};
    cleat::copy_if_into(queue, cleat::Buffer{queue, host}, out.slice, count.slice, "i != 50");
    out.check({host.begin(), host.begin() + 5});
    count.check({599});
}

TEST_CASE("remove_if and unique work in place, and leave the elements behind the result alone", "[kernels]") {
    test::for_each_size(Family::select, 4, [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
        std::vector<int> host = test::random_below<int>(n, 3), kept = host;
        const test::Guarded data{queue, host, margin};
        std::erase(kept, 1);
        CHECK(cleat::remove_if(queue, data.slice, "x == 1") == kept.size());
        data.check(kept);

        std::copy(kept.begin(), kept.end(), host.begin());
        kept.clear();
        std::unique_copy(host.begin(), host.end(), std::back_inserter(kept));
        CHECK(cleat::unique(queue, data.slice) == kept.size());
        std::copy(kept.begin(), kept.end(), host.begin());
        data.check(host);
    });
}
