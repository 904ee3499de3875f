#include "records.hpp"

// PoCL hands its threads the groups in order, so it can stand in for a GPU whose groups may wait for earlier ones.
TEST_CASE("a single pass hands sums from group to group, within a block of groups and across blocks") {
    SKIP_UNLESS(test::runs_on("Portable") || test::runs_on("NVIDIA"), "this driver's groups may not wait");
    static const test::Rig& rig = *test::make_rig("single pass", cleat::detail::Strategy::gpu, 67, 64);
    const cleat::Queue& queue = rig.queue;
    queue.context().slot<cleat::detail::AlgorithmPrograms>().config(queue.device()).chain_block = 4;
    for (const std::size_t n : {1U, 129U, 512U, 513U, 1100U, 40'001U}) {
        CAPTURE(n);
        const std::vector<cleat::uint2> maps = test::random_maps(n);
        std::vector<cleat::uint2> expected(n);
        std::inclusive_scan(maps.begin(), maps.end(), expected.begin(), test::compose);
        const test::Guarded data{queue, maps};
        CHECK(cleat::reduce(queue, data.slice, test::compose_snippet) == expected.back());
        cleat::inclusive_scan(queue, data.slice, data.slice, test::compose_snippet);
        data.check(expected);

        const test::Guarded kept{queue, maps};
        std::erase_if(expected, [](cleat::uint2 map) { return map.y % 3 != 0; });
        CHECK(cleat::copy_if(queue, data.slice, kept.slice, "x.y % 3 == 0") == expected.size());
        kept.check(expected);
        CHECK(cleat::remove_if(queue, data.slice, "x.y % 3 != 0") == expected.size());
        CHECK(data.slice.slice(0, expected.size()).read(queue) == expected);

        const auto a = test::sorted(test::random_below<int>(n, n)), b = test::sorted(test::random_below<int>(n / 2, n));
        std::vector<int> either;
        std::ranges::set_symmetric_difference(a, b, std::back_inserter(either));
        const test::Guarded on_a{queue, a}, on_b{queue, b}, out{queue, std::vector<int>(either.size())};
        CHECK(cleat::set_symmetric_difference(queue, on_a.slice, on_b.slice, out.slice) == either.size());
        out.check(either);
    }
}
