#include "records.hpp"

#include <cmath>

using test::Guarded;

TEST_CASE("histogram agrees with a loop, for few bins and for many", "[kernels]") {
    test::for_each_size(cleat::detail::Family::histogram, 4,
                        [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
                            for (const std::size_t bins :
                                 {std::size_t{1}, std::size_t{200}, std::size_t{test::simulated() ? 2000U : 70'000U}}) {
                                auto host = test::random_below<int>(n, bins + 2);
                                std::vector<cl_uint> expected(bins);
                                for (int& value : host)
                                    if (const auto bin = static_cast<std::size_t>(--value); bin < bins)
                                        ++expected[bin];
                                const Guarded counts{queue, std::vector(bins, 9U)};
                                cleat::histogram(queue, Guarded{queue, host, margin}.slice, counts.slice);
                                counts.check(expected);
                            }
                        });
}

TEST_CASE("a bin is floored, and dropped if it is out of range") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer data{queue, std::vector{-0.5F, -0.0F, 0.9F, 1.0F, 2.99F, 3.0F, NAN, INFINITY, 0x1p32F}};
    const Guarded narrow{queue, std::vector<cl_uchar>(3, 9)};
    cleat::histogram(queue, data, narrow.slice, "{ if (i == 3) return 0x100000001L; else return x; /* return; */ }");
    narrow.check({2, 0, 1});
    const Guarded wide{queue, std::vector<std::int64_t>(3, -1)};
    cleat::histogram(queue.async(), data, wide.slice, cleat::Snippet{"x / width;"}.with("width", 2.0F)).wait();
    wide.check({3, 2, 0});
    cleat::histogram(queue, data, wide.slice.slice(0, 0), cleat::Snippet{"x / width;"}.with("width", 2.0F));
    wide.check({3, 2, 0});
}

TEST_CASE("a histogram of more bins than local memory holds counts skewed data", "[kernels]") {
    constexpr std::size_t bins = 100'003;
    std::vector<int> host, expected(bins);
    for (const std::size_t divisor : test::random_below<std::size_t>(test::some_size(), bins))
        ++expected[static_cast<std::size_t>(host.emplace_back(static_cast<int>((bins - 1) / (divisor + 1))))];
    for (const test::Rig& rig : test::both_rigs()) {
        const cleat::Buffer<int> counts{rig.queue.context(), bins};
        cleat::histogram(rig.queue, cleat::Buffer{rig.queue, host}, counts);
        CHECK(test::first_difference(counts.read(rig.queue), expected) == -1);
    }
}

TEST_CASE("a weighted histogram adds up each bin's weights, with the same bits on every run") {
    const cleat::Queue queue = test::own_rig().queue;
    for (const std::size_t n : {std::size_t{0}, test::some_size()}) {
        const std::vector<int> host = test::random_below<int>(n, 1000);
        std::vector<float> weights = test::random_below<float>(n, 1 << 20);
        std::vector<double> expected(50);
        for (std::size_t i = 0; i < n; ++i)
            if (const int bin = host[i] / 16 - 3; bin >= 0 && bin < 50)
                expected[static_cast<std::size_t>(bin)] += weights[i] /= 7;
        const test::Guarded in{queue, host};
        const cleat::Buffer on_weights{queue, weights}, sums{queue, std::vector(50, -1.0F)}, again = sums.clone(queue);
        cleat::weighted_histogram(queue, in.slice, on_weights, sums, "x / 16 - 3");
        cleat::weighted_histogram(queue.async(), in.slice, test::Guarded{queue, weights}.slice, again, "x / 16 - 3")
            .wait();
        const std::vector<float> results = sums.read(queue);
        CHECK(results == again.read(queue));
        for (std::size_t bin = 0; bin < expected.size(); ++bin)
            CHECK(std::abs(results[bin] - expected[bin]) <= 1e-5 * expected[bin]);
        CHECK_ERROR(cleat::weighted_histogram(queue, in.slice, sums, again), "weighted_histogram", "the weights", "50");
    }
}
