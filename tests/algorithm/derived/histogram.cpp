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
