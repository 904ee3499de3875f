#include "cases.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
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
    return {
        made<T>(one.n, next), made<std::uint32_t>(one.work == "sort_by_key" ? one.n : 0, std::identity{}), {}, sorts};
}

Bytes bytes_of(const Uints& values) {
    return made<std::uint32_t>(values.size(), [&](std::size_t i) { return values[i]; });
}

/// Returns numbers below `bound`, of the kind that the case names. Skewed numbers follow Zipf's law.
Uints numbers_for(const Case& one, std::size_t count, double bound, unsigned seed) {
    std::mt19937 random{seed};
    const bool is_skewed = one.has("skewed"), is_constant = one.has("constant"), are_few = one.has("few");
    Uints numbers(count);
    for (std::uint32_t& number : numbers) {
        const double fraction = is_constant ? 0.3
                                : are_few   ? static_cast<double>(random() % 13) / 13
                                            : static_cast<double>(random()) * 0x1p-32;
        number = static_cast<std::uint32_t>(is_skewed ? std::pow(bound, fraction) - 1 : bound * fraction);
    }
    if (one.has("sorted"))
        std::sort(numbers.begin(), numbers.end());
    return numbers;
}

/// Returns where each run or segment starts, and then `n`. The lengths vary about the case's number, or follow a power
/// law.
Uints offsets_for(const Case& one) {
    std::mt19937 random{2};
    const auto mean = static_cast<double>(one.number(1));
    const bool is_power_law = one.has("power");
    Uints offsets{0};
    while (offsets.back() < one.n) {
        const double fraction = (static_cast<double>(random()) + 1) * 0x1p-32;
        const double length =
            is_power_law ? std::min(std::pow(fraction, -1 / 1.1), 1e6) : 1 + (2 * mean - 1) * fraction;
        offsets.push_back(
            static_cast<std::uint32_t>(std::min(offsets.back() + static_cast<std::size_t>(length), one.n)));
    }
    return offsets;
}

Data real_data(const Case& one) {
    const std::string call = one.call();
    const std::size_t n = one.n, words = call == "sort_records" ? sizeof(Record) / sizeof(std::uint32_t) : 1;
    const double bound = call.ends_with("histogram") ? static_cast<double>(one.number())
                         : call.starts_with("set_")  ? 2.0 * static_cast<double>(n)
                                                     : 0x1p32;
    Uints a = numbers_for(one, n * words, bound, 1);
    Uints b = call.starts_with("segmented") ? offsets_for(one)
                                            : numbers_for({}, call == "sort_records_by_key" ? 8 * n : n, 4, 3);
    if (one.has("runs")) {
        const Uints offsets = offsets_for(one);
        for (std::uint32_t run = 0; run + 1 < offsets.size(); ++run)
            std::fill(&a[offsets[run]], a.data() + offsets[run + 1], run);
    }
    if (call.starts_with("merge") || call.starts_with("set_")) { // of the two halves of a
        std::sort(a.data(), a.data() + n / 2);
        std::sort(a.data() + n / 2, a.data() + n);
    }
    if (one.has("percent")) // of odd numbers
        for (std::uint32_t& number : a)
            number = number % 100 < one.number() ? number | 1U : number & ~1U;
    if (call == "weighted_histogram")
        return {bytes_of(a), made<float>(n, [&](std::size_t i) { return b[i]; })};
    return {bytes_of(a),
            bytes_of(b),
            {},
            call.starts_with("sort") || call == "segmented_sort" || call == "remove_if" || call == "unique"};
}

/// The five-point stencil of Poisson's equation on a square grid of `n` points.
Data poisson_matrix(std::size_t n) {
    const auto side = static_cast<std::size_t>(std::sqrt(n));
    std::vector<float> values;
    Uints columns, starts{0};
    for (std::size_t row = 0; row < n; ++row) {
        for (const std::size_t column : {row - side, row - 1, row, row + 1, row + side}) {
            if (column >= n)
                continue;
            values.push_back(column == row ? 4.5F : -1.0F);
            columns.push_back(static_cast<std::uint32_t>(column));
        }
        starts.push_back(static_cast<std::uint32_t>(columns.size()));
    }
    return {made<float>(values.size(), [&](std::size_t i) { return values[i]; }), bytes_of(columns), bytes_of(starts)};
}

/// Small whole numbers, whose sums and products are exact in any order.
Data expression_data(const Case& one) {
    if (one.call() == "conjugate_gradients")
        return poisson_matrix(one.n);
    std::mt19937 random{1};
    const bool is_sparse = one.call() == "sparse_product";
    Data data{made<float>(one.n, [&](std::size_t) { return static_cast<int>(random() % 11) - 5; }), {}};
    data.b = is_sparse ? bytes_of(numbers_for({}, one.n, 1 << 20, 3)) : Bytes{};
    data.starts = is_sparse ? bytes_of(offsets_for(one)) : Bytes{};
    return data;
}

void add_real_data(std::vector<Case>& cases) {
    const auto add = [&](std::initializer_list<std::string> calls, std::initializer_list<const char*> kinds,
                         std::initializer_list<std::size_t> sizes) {
        for (const std::string& call : calls)
            for (const char* kind : kinds)
                for (const std::size_t n : sizes)
                    cases.push_back({call + " " + kind, "uint", n, Group::real_data});
    };
    constexpr std::size_t large = 20'000'003, small = 300'007;
    add({"histogram"},
        {"skewed in 256", "constant in 256", "sorted in 4096", "uniform in 10000", "uniform in 65536",
         "skewed in 65536", "few in 65536"},
        {large});
    add({"reduce_by_key", "unique_copy", "inclusive_scan_by_key"}, {"runs of 3", "runs of 1000", "runs by a power law"},
        {small, large});
    add({"segmented_reduce", "segmented_sort"}, {"of 40", "of 700", "of 3000", "by a power law"}, {small, large});
    // CUB is fastest if there are few segments and each fits in its tile, or if the segments are tiny.
    add({"segmented_sort"}, {"of 5", "of 2500"}, {small, large});
    add({"sort", "sort_by_key", "merge"}, {"uniform", "skewed", "sorted", "constant", "few"}, {large});
    add({"sort", "merge", "reduce", "scan", "sort_records", "sort_records_by_key"}, {"uniform"}, {small, 3'000'017});
    add({"sort_records"}, {"uniform"}, {large});
    add({"copy_if"}, {"percent 1", "percent 99"}, {small, large});
    cases.insert(cases.end(),
                 {{"sort_by_key", "float", 1 << 26, Group::real_data}, {"scan", "double", 1 << 26, Group::real_data}});
}

void add_composed_calls(std::vector<Case>& cases) {
    for (const char* work :
         {"top_k uniform 100", "top_k sorted 100", "nth_value uniform", "nth_value few", "argsort", "merge_by_key",
          "set_union", "set_union few", "set_intersection", "set_difference", "set_symmetric_difference",
          "remove_if percent 50", "unique runs of 8", "weighted_histogram in 256", "weighted_histogram skewed in 65536",
          "weighted_histogram skewed in 250000"})
        for (const int bits : {18, 24})
            cases.push_back({work, "uint", std::size_t{1} << bits, Group::composed_calls});
}

void add_expressions(std::vector<Case>& cases) {
    const auto add = [&](std::initializer_list<const char*> works, std::initializer_list<std::size_t> sizes) {
        for (const char* work : works)
            for (const std::size_t n : sizes)
                cases.push_back({work, "float", n, Group::expressions});
    };
    add({"formula", "formula kept"}, {1 << 10, 1 << 24});
    add({"column_sums of width 8192", "column_sums of width 16", "column_sums of width 4194304",
         "row_sums of width 8192", "row_sums of width 16", "row_sums of width 4194304", "transpose of width 8192",
         "transpose of width 16"},
        {1 << 26});
    add({"scan_of_squares", "indices_that_pass", "sparse_product of 16", "sparse_product of 500"}, {1 << 24});
    add({"conjugate_gradients"}, {10'000, 10'000'000});
}

} // namespace

std::size_t Case::number(std::size_t otherwise) const {
    const std::size_t first = work.find_last_not_of("0123456789") + 1;
    return first < work.size() ? std::stoul(work.substr(first)) : otherwise;
}

bool Case::is_typed() const {
    constexpr std::array calls{"reduce", "scan", "copy_if", "transform", "sort", "sort_by_key"};
    return std::count(calls.begin(), calls.end(), call()) != 0;
}

std::string Case::name() const {
    constexpr std::array groups{"sweep/", "other/", "real/", "composed/", "expression/"};
    return groups.at(static_cast<std::size_t>(group)) + work + "/" + type + "/" +
           (std::has_single_bit(n) ? "2^" + std::to_string(std::countr_zero(n)) : std::to_string(n));
}

std::vector<Case> all_cases() {
    std::vector<Case> cases;
    for (const char* work : {"reduce", "scan", "copy_if", "transform", "sort", "sort_by_key"})
        for (const char* type : {"uchar", "uint", "float", "double"})
            for (const int bits : {10, 14, 18, 22, 26})
                cases.push_back({work, type, std::size_t{1} << bits, Group::sweep});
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
    add_real_data(cases);
    add_composed_calls(cases);
    add_expressions(cases);
    return cases;
}

Data data_for(const Case& one) {
    if (one.group == Group::expressions)
        return expression_data(one);
    if (one.group == Group::sweep || one.type != "uint")
        return with_type(one, [&](auto type) { return sweep_data<decltype(type)>(one); });
    if (one.group != Group::other_calls)
        return real_data(one);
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
    return {bytes_of(a),
            bytes_of(b),
            {},
            is({"for_each", "reverse", "partition", "segmented_sort", "sort_by_snippet", "shuffle", "sort"}),
            !is({"bits", "uniform", "normal", "shuffle", "sort"})};
}
