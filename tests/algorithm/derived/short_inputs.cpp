#include "records.hpp"

TEST_CASE("the small tiles for short inputs give the same results as the host", "[kernels]") {
    SKIP_UNLESS(!test::simulated(), "the groups are too large to simulate");
    static const test::Rig& rig = *test::make_rig("short inputs", cleat::detail::Strategy::gpu, 3);
    const cleat::Queue& queue = rig.queue;
    test::algorithm_config_of(queue).gpu_sizes = cleat::detail::nvidia_sizes;
    for (const std::size_t n : {1U, 768U, 769U, 2999U}) {
        CAPTURE(n);
        const std::vector<int> numbers = test::random_below<int>(n, 1000);
        const test::Guarded in{queue, numbers}, out{queue, numbers};
        CHECK(cleat::reduce(queue, in.slice) == std::accumulate(numbers.begin(), numbers.end(), 0));

        std::vector<int> expected(n);
        std::inclusive_scan(numbers.begin(), numbers.end(), expected.begin());
        cleat::inclusive_scan(queue, in.slice, out.slice);
        out.check(expected);

        expected = numbers;
        std::erase_if(expected, [](int x) { return x % 3 != 0; });
        const test::Guarded kept{queue, numbers};
        CHECK(cleat::copy_if(queue, in.slice, kept.slice, "x % 3 == 0") == expected.size());
        kept.check(expected);

        cleat::sort(queue, in.slice);
        in.check(test::sorted(numbers));
    }
    const std::vector<int> numbers = test::random_bits<int>(test::simulated() ? 4100 : 9001);
    const test::Guarded keys{queue, numbers}, values{queue, test::iota<int>(numbers.size())};
    cleat::sort_by_key(queue, keys.slice, values.slice);
    keys.check(test::sorted(numbers));
    values.check(test::sorted(test::iota<int>(numbers.size()), [&](auto a, auto b) {
        return numbers[static_cast<std::size_t>(a)] < numbers[static_cast<std::size_t>(b)];
    }));
}
