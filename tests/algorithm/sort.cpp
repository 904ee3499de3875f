#include "algorithm/rigs.hpp"

#include <cmath>

using cleat::SortOrder;
using cleat::detail::Family;

namespace {

template <class T>
bool sorts_before(T a, T b) {
    if constexpr (std::is_integral_v<T>)
        return a < b;
    else
        return !std::isnan(+a) && (std::isnan(+b) || a < b);
}

template <class Key>
std::vector<std::size_t> stable_order(const std::vector<Key>& keys, SortOrder order) {
    std::vector<std::size_t> places = test::iota<std::size_t>(keys.size());
    std::stable_sort(places.begin(), places.end(), [&](std::size_t a, std::size_t b) {
        return order == SortOrder::ascending ? sorts_before(keys[a], keys[b]) : sorts_before(keys[b], keys[a]);
    });
    return places;
}

template <class T>
std::vector<T> permuted(const std::vector<T>& values, const std::vector<std::size_t>& places) {
    std::vector<T> result(places.size());
    std::transform(places.begin(), places.end(), result.begin(), [&](std::size_t place) { return values[place]; });
    return result;
}

template <class Key>
void check_sort(const cleat::Queue& queue, const std::vector<Key>& keys, SortOrder order = SortOrder::ascending) {
    const test::Guarded data{queue, keys};
    cleat::sort(queue, data.slice, order);
    data.check(permuted(keys, stable_order(keys, order)));
}

template <class Value, class Key>
void check_sort_by_key(const cleat::Queue& queue, const std::vector<Key>& keys, SortOrder order) {
    const auto values = test::random_bits<Value>(keys.size(), 5);
    const test::Guarded on_keys{queue, keys};
    const test::Guarded on_values{queue, values, 5};
    cleat::sort_by_key(queue, on_keys.slice, on_values.slice, order);
    const std::vector<std::size_t> places = stable_order(keys, order);
    on_keys.check(permuted(keys, places));
    on_values.check(permuted(values, places));
}

/// Random bits, which for floating point hold many NaNs, and the extreme values several times over.
template <class T>
std::vector<T> awkward_keys() {
    std::vector<T> keys = test::random_bits<T>(test::some_size());
    std::vector<T> special;
    if constexpr (std::is_integral_v<T>) {
        special = {std::numeric_limits<T>::max(), T(0), std::numeric_limits<T>::min(), T(-1)};
    } else {
        for (const double value : {0.0, double{INFINITY}, std::nan(""), 0x1p-24, 0x1p-149, 0x1p-1074})
            special.insert(special.end(), {T(value), T(-value)});
    }
    for (std::size_t i = 0; i < keys.size(); i += 5)
        keys[i] = special[i / 5 % special.size()];
    return keys;
}

struct TwelveBytes {
    float x, y, z;
};

} // namespace

TEST_CASE("sort agrees with the standard library around every boundary", "[kernels]") {
    for (const test::Rig& rig : test::all_rigs()) {
        for (const std::size_t n : test::sizes(rig, Family::sort)) {
            CAPTURE(rig.name, n);
            check_sort(rig.queue, test::random_bits<cl_uint>(n));
        }
    }
}

TEST_CASE("sort takes keys that are equal, in order or reversed") {
    for (const test::Rig& rig : test::simulated() ? test::one_rig() : test::all_rigs()) {
        CAPTURE(rig.name);
        check_sort(rig.queue, std::vector(test::some_size(), ~0U));
        check_sort(rig.queue, test::iota<int>(test::some_size(), -300));
        check_sort(rig.queue, test::iota<int>(test::some_size(), -300), SortOrder::descending);
    }
}

TEST_CASE("sort_by_key is stable in both orders around every boundary", "[kernels]") {
    for (const test::Rig& rig : test::both_rigs()) {
        for (const std::size_t n : test::sizes(rig, Family::sort_by_key)) {
            CAPTURE(rig.name, n);
            // Digits of 8 bits take one pass over such keys, so they are also copied back.
            const auto keys = test::random_bits<std::int8_t>(n);
            check_sort_by_key<TwelveBytes>(rig.queue, keys, n % 2 == 0 ? SortOrder::descending : SortOrder::ascending);
        }
    }
}

TEMPLATE_TEST_CASE("sort orders every scalar type", "", std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, int,
                   std::int64_t, std::uint64_t, cleat::half, float, double) {
    for (const test::Rig& rig : std::is_same_v<TestType, float> ? test::both_rigs() : test::one_rig()) {
        CAPTURE(rig.name);
        check_sort(rig.queue, awkward_keys<TestType>());
        check_sort(rig.queue, awkward_keys<TestType>(), SortOrder::descending);
    }
}

TEST_CASE("a sort that counts in 64 bits moves 16-byte values with 8-byte keys") {
    for (const test::Rig& rig : test::one_rig()) {
        CAPTURE(rig.name);
        auto& config = rig.queue.context().slot<cleat::detail::AlgorithmPrograms>().config(rig.queue.device());
        const std::size_t usual = std::exchange(config.max_32_bit_count, 0);
        check_sort_by_key<cleat::float4>(rig.queue, awkward_keys<double>(), SortOrder::ascending);
        config.max_32_bit_count = usual;
    }
}
