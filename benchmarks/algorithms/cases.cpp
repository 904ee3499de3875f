#include "cases.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <random>

namespace {

using Uints = std::vector<std::uint32_t>;

template <class T, class Make>
Bytes made(std::size_t count, Make make) {
    Bytes bytes(count * sizeof(T));
    for (std::size_t i = 0; i < count; ++i) {
        const auto value = static_cast<T>(make(i));
        std::memcpy(&bytes[i * sizeof(T)], &value, sizeof value);
    }
    return bytes;
}

/// Sums of -1, 0 and 1 are exact in any order.
template <class T>
Data sweep_data(const Case& one) {
    std::mt19937_64 random{1};
    const bool sorts = one.work.starts_with("sort");
    const auto next = [&](std::size_t) {
        if constexpr (std::is_integral_v<T>)
            return random();
        else
            return sorts || one.work == "copy_if" ? std::uniform_real_distribution{-1e6, 1e6}(random)
                                                  : static_cast<double>(random() % 3) - 1;
    };
    return {made<T>(one.n, next), made<std::uint32_t>(one.work == "sort_by_key" ? one.n : 0, std::identity{}), sorts};
}

} // namespace

std::string Case::name() const { return work + "/" + type + "/2^" + std::to_string(std::countr_zero(n)); }

std::vector<Case> all_cases() {
    std::vector<Case> cases;
    for (const char* work : {"reduce", "scan", "copy_if", "transform", "sort", "sort_by_key"})
        for (const char* type : {"uchar", "uint", "float", "double"})
            for (const int bits : {10, 14, 18, 22, 26})
                cases.push_back({work, type, std::size_t{1} << bits, true});
    for (const char* work : {"iota",
                             "generate",
                             "for_each",
                             "gather",
                             "scatter",
                             "reverse",
                             "count_if",
                             "find_if",
                             "min_element",
                             "max_element",
                             "reduce_max",
                             "partition",
                             "unique_copy",
                             "copy_if_into",
                             "reduce_by_key",
                             "inclusive_scan_by_key",
                             "exclusive_scan_by_key",
                             "segmented_reduce of 8",
                             "segmented_reduce of 512",
                             "segmented_reduce of all",
                             "segmented_sort of 8",
                             "segmented_sort of 512",
                             "segmented_sort of all",
                             "lower_bound",
                             "upper_bound",
                             "histogram",
                             "merge",
                             "sort_by_snippet",
                             "bits",
                             "uniform",
                             "normal",
                             "shuffle"})
        for (const int bits : {16, 24})
            cases.push_back({work, "uint", std::size_t{1} << bits});
    cases.insert(cases.end(), {{"sort of 12 bits", "uint", 1 << 22},
                               {"sort of 12 bits", "uint", 1 << 26},
                               {"new_value", "uint", 1 << 10},
                               {"new_value 1000 times", "uint", 1 << 10}});
    return cases;
}

Data data_for(const Case& one) {
    if (one.in_sweep)
        return with_type(one, [&](auto type) { return sweep_data<decltype(type)>(one); });
    const std::size_t n = one.n;
    const std::string call = one.call();
    const auto is = [&](std::initializer_list<const char*> calls) {
        return std::count(calls.begin(), calls.end(), call) != 0;
    };
    std::mt19937 random{1};
    Uints a(n), b(n);
    std::generate(a.begin(), a.end(), [&] { return random() | 1U << 31 >> random() % 32; });
    std::generate(b.begin(), b.end(), std::ref(random));
    if (is({"gather", "scatter"})) {
        std::iota(b.begin(), b.end(), 0);
        std::shuffle(b.begin(), b.end(), random);
    } else if (call == "find_if") {
        a[n / 4 * 3] = needle;
    } else if (call == "unique_copy" || call.ends_with("by_key")) { // runs of 8 on average
        std::transform_inclusive_scan(a.begin(), a.end(), a.begin(), std::plus{},
                                      [](std::uint32_t x) { return x % 8 == 0 ? 1U : 0U; });
    } else if (call.starts_with("segmented")) {
        b.resize(one.work.ends_with("all") ? 2 : n / std::stoul(one.work.substr(one.work.rfind(' '))) + 1);
        for (std::uint32_t& offset : b)
            offset = static_cast<std::uint32_t>(offset % n);
        b[0] = 0;
        b[1] = static_cast<std::uint32_t>(n);
        std::sort(b.begin(), b.end());
    } else if (call.ends_with("bound")) {
        std::sort(a.begin(), a.end());
    } else if (call == "merge") { // of the two halves of a
        std::sort(a.data(), a.data() + n / 2);
        std::sort(a.data() + n / 2, a.data() + n);
    } else if (one.work == "sort of 12 bits") {
        for (std::uint32_t& key : a)
            key %= 1 << 12;
    }
    return {made<std::uint32_t>(a.size(), [&](std::size_t i) { return a[i]; }),
            made<std::uint32_t>(b.size(), [&](std::size_t i) { return b[i]; }),
            is({"for_each", "reverse", "partition", "segmented_sort", "sort_by_snippet", "shuffle", "sort"}),
            !is({"bits", "uniform", "normal", "shuffle", "sort"})};
}
