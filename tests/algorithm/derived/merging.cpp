#include "records.hpp"

using cleat::detail::Family;
using test::Guarded;
using test::Item;

TEST_CASE("merge is stable, for inputs of any lengths", "[kernels]") {
    test::for_each_size(Family::merge, sizeof(Item), [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
        for (const std::size_t first : {std::size_t{0}, n / 3, n}) {
            const auto a = test::sorted(test::random_items(first), test::by_key);
            const auto b = test::sorted(test::random_items(n - first, 1U << 30), test::by_key);
            std::vector<Item> merged(n);
            const Guarded out{queue, merged, margin};
            cleat::merge(queue, Guarded{queue, a, margin}.slice, Guarded{queue, b}.slice, out.slice,
                         test::by_key_snippet);
            std::merge(a.begin(), a.end(), b.begin(), b.end(), merged.begin(), test::by_key);
            out.check(merged);
        }
    });
}

TEST_CASE("merge takes scalars in the sort's order") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer data{queue, std::vector{NAN, 0.0F, -2.0F, 1.0F, -0.0F}};
    const Guarded out{queue, std::vector<float>(5)};
    cleat::merge(queue, data.slice(0, 3), data.slice(3, 2), out.slice, cleat::SortOrder::descending);
    out.check({NAN, 1.0F, 0.0F, -0.0F, -2.0F});
}

TEST_CASE("a sort by a comparison is stable, and moves values", "[kernels]") {
    test::for_each_size(Family::merge, sizeof(Item), [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
        const std::vector<Item> host = test::random_items(n), expected = test::sorted(host, test::by_key);
        const Guarded alone{queue, host, margin}, keys{queue, host, margin};
        const Guarded values{queue, test::iota<cl_uint>(n)};
        cleat::sort(queue, alone.slice, test::by_key_snippet);
        alone.check(expected);
        cleat::sort_by_key(queue, keys.slice, values.slice, test::by_key_snippet);
        keys.check(expected);
        std::vector<cl_uint> tags(n);
        std::transform(expected.begin(), expected.end(), tags.begin(), [](const Item& item) { return item.tag; });
        values.check(tags);
    });
}

TEST_CASE("a comparison that is no strict order loses no element", "[kernels]") {
    const cleat::Snippet erratic{"kind == 0 || (kind == 1 ? a <= b : (a * 2654435761U + b * 40503U) >> 31)"};
    // Rusticl 22 does not get the CPU strategy for such elements, and loses some of them if that strategy is forced.
    for (const test::Rig& rig : test::early_rusticl() ? std::vector{test::small_gpu_rig()} : test::both_rigs()) {
        for (const int kind : {0, 1, 2}) {
            for (const std::size_t n : {test::some_size(), test::simulated() ? 0 : test::some_size() / 32,
                                        test::simulated() ? 900 : 5 * test::some_size()}) {
                CAPTURE(rig.name, kind, n);
                const auto host = test::random_below<cl_uint>(n, 500);
                const Guarded keys{rig.queue, host}, merged{rig.queue, host};
                const cleat::Snippet less = erratic.with("kind", kind);
                cleat::sort(rig.queue, keys.slice, less);
                cleat::merge(rig.queue, keys.slice.slice(0, n / 2), keys.slice.slice(n / 2, n - n / 2), merged.slice,
                             less);
                CHECK(test::first_difference(test::sorted(merged.slice.read(rig.queue)), test::sorted(host)) == -1);
                keys.check(keys.slice.read(rig.queue));
                merged.check(merged.slice.read(rig.queue));
            }
        }
    }
}

TEST_CASE("keys that differ in some digits only are sorted", "[kernels]") {
    for (const test::Rig& rig : test::both_rigs()) {
        for (const cl_uint mask : {0xFFU, 0xFFFU, 0x8000'0001U, 0x00FF'FF0FU}) {
            CAPTURE(rig.name, mask);
            auto host = test::random_bits<cl_uint>(test::some_size());
            for (cl_uint& key : host)
                key |= ~mask;
            const Guarded keys{rig.queue, host, 16};
            cleat::sort(rig.queue, keys.slice);
            keys.check(test::sorted(host));
        }
    }
}
