#include "algorithm/rigs.hpp"

using cleat::detail::Family;

namespace {

template <class T, class HostOperation>
void check_scans(const cleat::Queue& queue, const std::vector<T>& host, T initial, const cleat::Operation& operation,
                 HostOperation on_host) {
    std::vector<T> inclusive(host.size());
    std::vector<T> exclusive(host.size());
    std::inclusive_scan(host.begin(), host.end(), inclusive.begin(), on_host);
    std::exclusive_scan(host.begin(), host.end(), exclusive.begin(), initial, on_host);
    // An aligned output lets a CPU write past its caches.
    const test::Guarded in{queue, host};
    const test::Guarded out{queue, test::random_bits<T>(host.size(), 2), host.size() % 2 == 0 ? 8U : 5U};
    cleat::inclusive_scan(queue, in.slice, out.slice, operation);
    out.check(inclusive);
    cleat::exclusive_scan(queue, in.slice, in.slice, initial, operation);
    in.check(exclusive);
    if (test::simulated())
        return;
    in.slice.write(queue, host);
    cleat::exclusive_scan(queue, in.slice, out.slice, initial, operation);
    out.check(exclusive);
    cleat::inclusive_scan(queue, in.slice, in.slice, operation);
    in.check(inclusive);
}

} // namespace

TEST_CASE("scans agree with the standard library around every boundary", "[kernels]") {
    for (const test::Rig& rig : test::all_rigs()) {
        for (const std::size_t n : test::sizes(rig, Family::scan)) {
            CAPTURE(rig.name, n);
            check_scans(rig.queue, test::random_bits<cl_uint>(n), 9U, cleat::plus, std::plus{});
        }
    }
}

TEST_CASE("scans keep the order of operands", "[kernels]") {
    for (const test::Rig& rig : test::both_rigs()) {
        for (const std::size_t n : test::sizes(rig, Family::scan, 8)) {
            CAPTURE(rig.name, n);
            check_scans(rig.queue, test::random_maps(n), {3, 5}, test::compose_snippet, test::compose);
            if (test::thorough())
                check_scans(rig.queue, test::small_numbers<int>(n), 0, "b ? b : a",
                            [](int a, int b) { return b ? b : a; });
        }
    }
}

TEMPLATE_TEST_CASE("sums and scans take every scalar type", "", std::int8_t, std::uint8_t, std::int16_t, std::uint16_t,
                   int, std::int64_t, std::uint64_t, cleat::half, float, double) {
    using T = TestType;
    SKIP_UNLESS((!std::is_same_v<T, double> || test::device().has_fp64()), "the device lacks double");
    // The integer types differ only in a name, so one narrow type stands for them where builds are slow.
    const bool sampled = !std::is_integral_v<T> || std::is_same_v<T, std::uint8_t>;
    SKIP_UNLESS(sampled || test::thorough(), "builds are slow here: set CLEAT_TEST_THOROUGH=1");
    const auto add = [](T a, T b) { return static_cast<T>(a + b); };
    for (const test::Rig& rig : test::one_rig()) {
        CAPTURE(rig.name);
        const auto host = test::small_numbers<T>(test::some_size());
        check_scans(rig.queue, host, T(2), cleat::plus, add);
        if (test::thorough() || std::is_same_v<T, cleat::half>) {
            CHECK(cleat::reduce(rig.queue, cleat::Buffer{rig.queue, host}) ==
                  std::accumulate(host.begin(), host.end(), cleat::SumType<T>{}));
        }
    }
}

TEST_CASE("a scan takes the widest vectors") {
    SKIP_UNLESS(test::thorough() || test::simulated(), "builds are slow here: set CLEAT_TEST_THOROUGH=1");
    const auto least = [](cleat::long4 a, cleat::long4 b) {
        return cleat::long4{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z), std::min(a.w, b.w)};
    };
    for (const test::Rig& rig : test::one_rig())
        check_scans(rig.queue, test::random_bits<cleat::long4>(test::some_size()), {1, 2, 3, 4}, cleat::min, least);
}

TEST_CASE("a scan computes in the output's type") {
    for (const test::Rig& rig : test::one_rig()) {
        const auto host = test::random_bits<std::uint8_t>(test::some_size());
        std::vector<cl_uint> expected(host.size());
        std::exclusive_scan(host.begin(), host.end(), expected.begin(), 0U);
        const cleat::Buffer<cl_uint> out{rig.queue.context(), host.size()};
        cleat::exclusive_scan(rig.queue, cleat::Buffer{rig.queue, host}, out);
        CHECK(test::first_difference(out.read(rig.queue), expected) == -1);
    }
}
