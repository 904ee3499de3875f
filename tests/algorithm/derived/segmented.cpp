#include "records.hpp"

using cleat::detail::Family;
using test::Guarded;

namespace {

/// Ways to cut up a range: whole, in a few parts that leave its ends out, in tiny and empty ones, and in a mix.
std::vector<std::vector<int>> cuts_of(std::size_t n) {
    std::vector<std::vector<int>> cuts{{0, static_cast<int>(n)}};
    for (const std::size_t count : {std::size_t{4}, n / 40 + 1, n / 2 + 1})
        cuts.push_back(test::sorted(test::random_below<int>(count, n + 1, n)));
    cuts.push_back(test::sorted(test::random_below<int>(n / 8 + 1, n / 8 + 1)));
    cuts.back().push_back(static_cast<int>(n));
    return test::simulated() ? std::vector{cuts[2], cuts.back()} : cuts;
}

} // namespace

TEST_CASE("segmented_reduce agrees with a loop, however the range is cut", "[kernels]") {
    test::for_each_size(Family::segments, 8, [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
        const std::vector<cleat::uint2> maps = test::random_maps(n);
        const std::vector<int> numbers = test::small_numbers<int>(n);
        const Guarded on_maps{queue, maps, margin};
        const Guarded on_numbers{queue, numbers, margin};
        const cleat::uint2 initial{3, 4};
        for (const std::vector<int>& offsets : cuts_of(n)) {
            CAPTURE(offsets.size());
            std::vector<cleat::uint2> composed;
            std::vector<int> sums;
            for (std::size_t s = 0; s + 1 < offsets.size(); ++s) {
                composed.push_back(
                    std::accumulate(maps.begin() + offsets[s], maps.begin() + offsets[s + 1], initial, test::compose));
                sums.push_back(std::accumulate(numbers.begin() + offsets[s], numbers.begin() + offsets[s + 1], 0));
            }
            const Guarded on_offsets{queue, offsets}, on_sums{queue, std::vector(sums.size(), 9)};
            const Guarded out{queue, std::vector<cleat::uint2>(sums.size())};
            cleat::segmented_reduce(queue, on_maps.slice, on_offsets.slice, out.slice, initial, test::compose_snippet);
            out.check(composed);
            cleat::segmented_reduce(queue, on_numbers.slice, on_offsets.slice, on_sums.slice);
            on_sums.check(sums);
        }
    });
}

TEST_CASE("segmented_sort is stable in each segment, however the range is cut", "[kernels]") {
    test::for_each_size(
        Family::merge, sizeof(test::Item), [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
            for (const std::vector<int>& offsets : cuts_of(n)) {
                CAPTURE(offsets.size());
                std::vector<test::Item> host = test::random_items(n);
                const Guarded keys{queue, host, margin};
                auto numbers = test::random_bits<int>(n);
                const Guarded on_numbers{queue, numbers, margin}, on_offsets{queue, offsets};
                cleat::segmented_sort(queue, on_numbers.slice, on_offsets.slice);
                cleat::segmented_sort(queue, keys.slice, on_offsets.slice, test::by_key_snippet);
                for (std::size_t s = 0; s + 1 < offsets.size(); ++s) {
                    std::stable_sort(host.begin() + offsets[s], host.begin() + offsets[s + 1], test::by_key);
                    std::sort(numbers.begin() + offsets[s], numbers.begin() + offsets[s + 1]);
                }
                keys.check(host);
                on_numbers.check(numbers);
            }
        });
}

TEST_CASE("segmented_sort stops merging in a tile only when its longest segment is sorted", "[kernels]") {
    const test::Rig& rig = test::small_gpu_rig();
    const cleat::detail::AlgorithmConfig& config = test::algorithm_config_of(rig.queue);
    const cleat::detail::Tiling tiling = tiling_for(config, config.max_group, Family::merge, {.staged = sizeof(int)});
    const std::vector<int> host = test::random_bits<int>(3 * tiling.tile());
    for (std::size_t sequence = tiling.items; sequence < tiling.tile(); sequence *= test::simulated() ? 8 : 2) {
        for (const std::size_t length : {sequence, sequence + 1, sequence + 2}) {
            CAPTURE(length);
            std::vector<int> expected = host, offsets{1};
            for (std::size_t end = 1 + length; end <= host.size(); end += length) {
                std::sort(expected.data() + end - length, expected.data() + end);
                offsets.push_back(static_cast<int>(end));
            }
            const Guarded keys{rig.queue, host}, on_offsets{rig.queue, offsets};
            cleat::segmented_sort(rig.queue, keys.slice, on_offsets.slice);
            keys.check(expected);
        }
    }
}

TEST_CASE("a skipped segment touches nothing", "[kernels]") {
    for (const test::Rig& rig : test::both_rigs()) {
        CAPTURE(rig.name);
        const cleat::Queue& queue = rig.queue;
        const Guarded data{queue, std::vector{1, 2, 3, 4, 5, 6}}, sums{queue, std::vector(6, -1)};
        const cleat::Buffer offsets{queue, std::vector{-1, 0, 2, 7, 4, 6, INT_MAX}};
        const cleat::Buffer backwards{queue, std::vector{2, 6, 0, 4}};
        constexpr auto skip = cleat::BadIndex::skip;
        cleat::segmented_reduce(queue, data.slice, offsets, sums.slice, 0, cleat::plus, skip);
        sums.check({-1, 3, -1, -1, 11, -1});
        cleat::segmented_reduce(queue, data.slice, backwards, sums.slice.slice(0, 3), 0, cleat::plus, skip);
        sums.check({18, 3, 10, -1, 11, -1});
        cleat::segmented_sort(queue, data.slice, backwards, cleat::SortOrder::descending, skip);
        data.check({1, 2, 3, 4, 5, 6});
        cleat::segmented_sort(queue, data.slice, offsets, cleat::SortOrder::descending, skip);
        data.check({2, 1, 3, 4, 6, 5});
    }
}
