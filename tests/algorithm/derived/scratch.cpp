#include "records.hpp"

TEST_CASE("each call keeps no more scratch memory than the manual says") {
    SKIP_UNLESS(!test::simulated(), "the input is too long to simulate");
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Context context = queue.context();
    const std::size_t n = test::thorough() ? 1 << 24 : 1 << 19;
    const cleat::Buffer<int> x{context, n}, y{context, n}, z{context, n}, w{context, n};
    const cleat::Buffer offsets{queue, std::vector{0, 5, static_cast<int>(n)}};
    const auto check = [&](const char* name, double copies, const auto& call, double extra = 0.03) {
        x.fill(queue, 1);
        y.fill(queue, 2);
        cleat::release_scratch(context);
        const std::size_t before = context.allocated_bytes();
        call();
        const double kept =
            static_cast<double>(context.allocated_bytes() - before) / static_cast<double>(x.size_bytes());
        CAPTURE(name);
        CHECK(kept >= copies);
        CHECK(kept <= copies + (copies != 0 ? 0.1 : extra));
    };
    check("reduce", 0, [&] { return cleat::reduce(queue, x); });
    check("scan", 0, [&] { cleat::inclusive_scan(queue, x, y); });
    check("copy_if", 0, [&] { return cleat::copy_if(queue, x, y, "x > 0"); });
    check("reduce_by_key", 0, [&] { return cleat::reduce_by_key(queue, x, y, z, w); });
    check("segmented_reduce", 0, [&] { cleat::segmented_reduce(queue, x, offsets, y.slice(0, 2)); });
    check("merge", 0, [&] { cleat::merge(queue, x.slice(0, n / 2), y.slice(0, n / 2), z); });
    check("histogram", 0, [&] { cleat::histogram(queue, x, y); });
    check("reverse", 0, [&] { cleat::reverse(queue, x); });
    check("scatter", 0, [&] { cleat::scatter(queue, x, y, z); });
    check(
        "top_k", 0, [&] { cleat::top_k(queue, x, y.slice(0, 1), z.slice(0, 1)); }, 0.08);
    check("nth_value", 0, [&] { return cleat::nth_value(queue, x, 5); });
    check("set_union", test::algorithm_config_of(queue).chain_block != 0 ? 0 : 1.25,
          [&] { return cleat::set_union(queue, x.slice(0, n / 2), y.slice(0, n / 2), z); });
    check("argsort", 3, [&] { cleat::argsort(queue, x, y); });
    check("weighted_histogram", 4, [&] { cleat::weighted_histogram(queue, x, y, z.slice(0, 9)); });
    check("partition", 1, [&] { cleat::partition(queue, x, "x > 0"); });
    check("shuffle", 1, [&] { cleat::Random{1}.shuffle(queue, x); });
    check("sort", 1, [&] { cleat::sort(queue, x, "a < b"); });
    check("segmented_sort", 1, [&] { cleat::segmented_sort(queue, x, offsets); });
    check("sort_by_key", 2, [&] { cleat::sort_by_key(queue, x, y); });
}
