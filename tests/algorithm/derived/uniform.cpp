#include "algorithm/rigs.hpp"

#include <cmath>
#include <map>

namespace {

/// Returns how often `Random::uniform` gives each value.
template <class T>
std::map<double, double> uniform_counts(std::size_t count, double low, double high) {
    const cleat::Buffer<T> out{test::context(), count};
    cleat::Random{9}.uniform(test::queue(), out, low, high);
    std::map<double, double> counts;
    for (const T& value : out.read(test::queue()))
        ++counts[static_cast<double>(value)];
    return counts;
}

/// Checks that the values are all of `edges` but the last, each as often as the gap to the next edge suggests.
template <class T>
void check_even(const std::vector<double>& edges) {
    const double count = test::simulated() ? 2000 : 40'000;
    auto counts = uniform_counts<T>(static_cast<std::size_t>(count), edges.front(), edges.back());
    CAPTURE(sizeof(T), edges);
    CHECK(counts.size() == edges.size() - 1);
    for (std::size_t k = 0; k + 1 < edges.size(); ++k) {
        const double expected = (edges[k + 1] - edges[k]) / (edges.back() - edges.front()) * count;
        CHECK(std::abs(counts[edges[k]] - expected) < 4 * std::sqrt(expected));
    }
}

template <class T>
void check_within(double low, double high) {
    const auto counts = uniform_counts<T>(test::simulated() ? 500 : 40'000, low, high);
    CAPTURE(sizeof(T), low, high);
    CHECK(counts.begin()->first >= low);
    CHECK(counts.begin()->first < low * 0.95 + high * 0.05);
    CHECK(counts.rbegin()->first > low * 0.05 + high * 0.95);
    CHECK(counts.rbegin()->first < high);
}

} // namespace

TEST_CASE("uniform gives each floating-point number its share") {
    check_even<cleat::half>({1024, 1025, 1026, 1027, 1028});
    check_even<cleat::half>({-2052, -2050, -2048, -2047, -2046});
    check_even<cleat::half>({-0x1p-23, -0x1p-24, 0, 0x1p-24, 0x1p-23});
    check_even<float>({1, 1 + 0x1p-23, 1 + 0x1p-22});
    check_even<float>({0x1p24 - 1, 0x1p24, 0x1p24 + 2, 0x1p24 + 4});
    check_even<float>({-0x1p-110 - 0x1p-132, -0x1p-110 - 0x1p-133, -0x1p-110, -0x1p-110 + 0x1p-134});
    SKIP_UNLESS(test::device().has_fp64(), "the device has no double");
    check_even<double>({-0x1p53 - 4, -0x1p53 - 2, -0x1p53, -0x1p53 + 1});
}

TEST_CASE("uniform keeps to bounds that its type cannot hold") {
    check_within<cleat::half>(0.1, 0.2);
    check_within<cleat::half>(-0.3, -0.1);
    check_within<cleat::half>(-65504, 65504);
    check_within<float>(0.7, 0.700005);
    check_within<float>(1e-50, 1);
    check_within<float>(-3.4e38, 3.4e38);
    SKIP_UNLESS(test::device().has_fp64(), "the device has no double");
    check_within<double>(-1.7e308, 1.7e308);
    check_within<double>(1e-300, 1e300);
}
