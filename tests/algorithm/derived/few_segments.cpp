#include "tied_keys.hpp"

#include <cleat/algorithm/detail/stages/few_segments.hpp>

#include <future>

using cleat::detail::Family;
using test::Guarded;

namespace {

/// With small groups, a short segment takes several passes.
std::vector<test::Rig> rigs() {
    const auto make = [](const char* name, std::size_t max_32_bit_count) {
        const test::Rig* const made = test::make_rig(name, cleat::detail::Strategy::nvidia, 64, 64);
        test::algorithm_config_of(made->queue).most_in_few_segments = 1 << 20;
        test::algorithm_config_of(made->queue).max_32_bit_count = max_32_bit_count;
        return made;
    };
    static const test::Rig &narrow = *make("groups of 64", 1 << 30), &wide = *make("64-bit indices", 0);
    return {narrow, wide, test::own_rig()};
}

cleat::detail::Tiling tiling_of(const test::Rig& rig, std::size_t key_bytes) {
    const cleat::detail::AlgorithmConfig& config = test::algorithm_config_of(rig.queue);
    return tiling_for(config, config.max_group, Family::few_segments, {.staged = key_bytes});
}

/// Returns the offsets of `count` segments, which start at element 3. Those beyond the `lengths` are empty.
std::vector<int> offsets_of(const std::vector<std::size_t>& lengths, std::size_t count) {
    std::vector<int> offsets{3};
    for (std::size_t s = 0; s < count; ++s)
        offsets.push_back(offsets.back() + static_cast<int>(s < lengths.size() ? lengths[s] : 0));
    return offsets;
}

/// Whether `segmented_sort` takes the kernel that these tests are for.
bool are_few(const test::Rig& rig, const cleat::detail::ElementType& key, std::size_t n, std::size_t segments) {
    return has_few_segments(test::algorithm_config_of(rig.queue), key, n, segments);
}

} // namespace

#define NEEDS_KERNEL()                                                                                                 \
    SKIP_UNLESS(cleat::detail::has_nvidia_warps(test::device()), "only NVIDIA's devices run this kernel")

TEST_CASE("a few segments of any lengths are sorted stably") {
    NEEDS_KERNEL();
    for (const test::Rig& rig : rigs()) {
        const std::size_t group = tiling_of(rig, 4).group, tile = tiling_of(rig, 4).tile();
        for (const std::vector<std::size_t>& lengths :
             {{0, 1, 2, 31, 32, 33, group - 1, group, group + 1, tile - 1, tile},
              {tile + 1, 5, 4 * tile, 0, 4 * tile + 1, tile, 16 * tile + 1, 1},
              std::vector<std::size_t>(group, 70),
              test::random_below<std::size_t>(50, 2 * tile)}) {
            std::vector<int> offsets = offsets_of(lengths, std::max(lengths.size(), std::size_t{64}));
            const std::vector<float> keys = test::tied_keys(static_cast<std::size_t>(offsets.back()) + 2);
            CAPTURE(rig.name, lengths);
            REQUIRE(are_few(rig, cleat::detail::element_of<float>, keys.size(), offsets.size() - 1));
            test::check_segmented_sort(rig, keys, offsets, test::with_sorted_segments(keys, offsets));
            offsets[2] = -1;
            offsets[9] = INT_MAX;
            test::check_segmented_sort(rig, keys, offsets, test::with_sorted_segments(keys, offsets));
            offsets[10] = 0; // less than the good offset before the bad one
            test::check_segmented_sort(rig, keys, offsets, keys);
        }
    }
}

TEMPLATE_TEST_CASE("a few segments of narrow and wide keys are sorted downwards", "", std::int8_t, std::uint16_t,
                   std::int64_t) {
    NEEDS_KERNEL();
    for (const test::Rig& rig : rigs()) {
        const std::size_t tile = tiling_of(rig, sizeof(TestType)).tile();
        const std::vector<int> offsets = offsets_of({77, tile, 5 * tile + 3}, 8);
        std::vector<TestType> keys = test::random_bits<TestType>(static_cast<std::size_t>(offsets.back()));
        CAPTURE(rig.name);
        REQUIRE(are_few(rig, cleat::detail::element_of<TestType>, keys.size(), 8));
        const Guarded on_keys{rig.queue, keys};
        cleat::segmented_sort(rig.queue, on_keys.slice, cleat::Buffer{rig.queue, offsets},
                              cleat::SortOrder::descending);
        for (std::size_t s = 0; s < 8; ++s)
            std::sort(keys.begin() + offsets[s], keys.begin() + offsets[s + 1], std::greater{});
        on_keys.check(keys);
    }
}

TEST_CASE("threads sort a few segments again and again, after user events") {
    NEEDS_KERNEL();
    const std::vector<int> offsets = offsets_of({3000, 40'000, 9000, 1}, 16);
    const std::vector<float> keys = test::tied_keys(static_cast<std::size_t>(offsets.back()));
    const std::vector<float> expected = test::with_sorted_segments(keys, offsets);
    REQUIRE(are_few(test::own_rig(), cleat::detail::element_of<float>, keys.size(), 16));
    const auto sort_repeatedly = [&] {
        const cleat::Queue queue{test::queue().context(), test::device()};
        const cleat::Buffer on_offsets{queue, offsets};
        std::vector<std::vector<float>> results;
        for (int turn = 0; turn < 20; ++turn) {
            const cleat::Buffer on_keys{queue, keys};
            const cleat::UserEvent start{queue.context()};
            const cleat::Event sorted = cleat::segmented_sort(queue.async(start), on_keys, on_offsets);
            start.complete();
            sorted.wait();
            results.push_back(on_keys.read(queue));
        }
        return results;
    };
    std::array threads{std::async(std::launch::async, sort_repeatedly),
                       std::async(std::launch::async, sort_repeatedly)};
    for (auto& thread : threads)
        for (const std::vector<float>& result : thread.get())
            CHECK(test::first_difference(result, expected) == -1);
}
