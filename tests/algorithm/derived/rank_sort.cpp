#include "tied_keys.hpp"

using test::Guarded;
using test::sorts_before;
using test::tied_keys;
using test::with_sorted_segments;

namespace {

/// With small groups, a short input takes several passes. A real GPU also runs its own sizes.
std::vector<test::Rig> ranking_rigs() {
    const auto make = [](const char* name, cleat::detail::Strategy strategy) {
        const test::Rig* const made = test::make_rig(name, strategy, 3, 32);
        test::algorithm_config_of(made->queue).most_ranked = 5000;
        test::algorithm_config_of(made->queue).merge_sort_limits.fill(5000);
        return made;
    };
    static const test::Rig& portable = *make("rank sort, groups of 32", cleat::detail::Strategy::gpu);
    if (!cleat::detail::has_nvidia_warps(test::device()))
        return test::thorough() ? std::vector{portable, test::own_rig()} : std::vector{portable};
    static const test::Rig& chained = *make("rank sort in one launch, groups of 32", cleat::detail::Strategy::nvidia);
    return {portable, chained, test::own_rig()};
}

/// Returns the sizes around a tile, and around each size from which the sort takes another pass.
std::set<std::size_t> sizes_of(const test::Rig& rig) {
    const cleat::detail::AlgorithmConfig& config = test::algorithm_config_of(rig.queue);
    const std::size_t tile = tiling_for(config, config.max_group, cleat::detail::Family::rank_sort, {4, 4}, 1).tile();
    if (test::simulated())
        return {0, 2, tile + 1, 4 * tile + 1};
    std::set<std::size_t> sizes{0, 1, 2, 5, config.most_ranked, config.most_ranked + 1};
    for (std::size_t edge = tile; edge < config.most_ranked; edge *= 4)
        sizes.insert({edge - 1, edge, edge + 1, std::min(3 * edge + 7, config.most_ranked)});
    return sizes;
}

} // namespace

TEST_CASE("the rank sort is stable, and moves large values with their keys", "[kernels]") {
    for (const test::Rig& rig : ranking_rigs()) {
        for (const std::size_t n : sizes_of(rig)) {
            CAPTURE(rig.name, n);
            const std::vector<float> keys = tied_keys(n);
            std::vector<test::Item> values = test::random_items(n);
            const Guarded on_keys{rig.queue, keys};
            const Guarded on_values{rig.queue, values};
            cleat::sort_by_key(rig.queue, on_keys.slice, on_values.slice);
            on_keys.check(test::sorted(keys, sorts_before));
            on_values.check(
                test::sorted(values, [&](auto a, auto b) { return sorts_before(keys[a.tag], keys[b.tag]); }));
        }
    }
}

TEMPLATE_TEST_CASE("the rank sort orders narrow and wide keys downwards", "", std::int8_t, std::uint64_t) {
    const std::vector<TestType> keys = test::random_bits<TestType>(test::simulated() ? 70 : 1234);
    for (const test::Rig& rig : ranking_rigs()) {
        CAPTURE(rig.name);
        const Guarded on_keys{rig.queue, keys};
        cleat::sort(rig.queue, on_keys.slice, cleat::SortOrder::descending);
        on_keys.check(test::sorted(keys, std::greater{}));
    }
}

TEST_CASE("the rank sort sorts each valid segment, and nothing if the good offsets decrease", "[kernels]") {
    for (const test::Rig& rig : ranking_rigs()) {
        for (const std::size_t n : sizes_of(rig)) {
            const std::vector<float> keys = tied_keys(n);
            const int size = static_cast<int>(n);
            test::check_segmented_sort(rig, keys, {0}, keys);
            test::check_segmented_sort(rig, keys, {0, size}, test::sorted(keys, sorts_before));
            test::check_segmented_sort(rig, keys, {size / 2 + 1, size, -1, -1, 0, size / 2}, keys);
            for (const std::size_t count : {std::size_t{4}, n / 300 + 2, n / 2 + 2}) {
                if (test::simulated() && count != 4)
                    continue;
                std::vector<int> offsets = test::sorted(test::random_below<int>(count, n + 1, n));
                test::check_segmented_sort(rig, keys, offsets, with_sorted_segments(keys, offsets));
                for (const std::size_t bad : test::random_below<std::size_t>(count / 3, count))
                    offsets[bad] = bad % 2 == 0 ? -1 : size + 1;
                test::check_segmented_sort(rig, keys, offsets, with_sorted_segments(keys, offsets));
            }
        }
    }
}

TEST_CASE("the rank sort reports the first bad offset") {
    for (const test::Rig& rig : ranking_rigs()) {
        CAPTURE(rig.name);
        const cleat::Buffer keys{rig.queue, tied_keys(6)};
        const auto sort_by = [&](const std::vector<int>& offsets) {
            cleat::segmented_sort(rig.queue.async(), keys, cleat::Buffer{rig.queue, offsets}).wait();
        };
        CHECK_ERROR(sort_by({-1, 2, 9, 6}), "element 0 of the offsets is -1, which is out of range for 6 elements");
        CHECK_ERROR(sort_by({0, 2, 4, 7}), "element 3 of the offsets is 7, which is out of range for 6 elements");
        CHECK_ERROR(sort_by({0, 6, 4, 1}), "element 2 of the offsets is 4, which is less than the one before");
        CHECK_NOTHROW(sort_by({0, 6, 6}));
    }
}
