#include "algorithm/rigs.hpp"

using cleat::detail::Family;

TEST_CASE("transform works apart and in place around every boundary", "[kernels]") {
    for (const test::Rig& rig : test::both_rigs()) {
        for (const std::size_t n : test::sizes(rig, Family::transform)) {
            CAPTURE(rig.name, n);
            const auto host = test::random_bits<cl_uint>(n);
            std::vector<cl_uint> expected(n);
            for (std::size_t i = 0; i < n; ++i)
                expected[i] = host[i] * 3 + static_cast<cl_uint>(i);
            const test::Guarded in{rig.queue, host};
            const test::Guarded out{rig.queue, std::vector<cl_uint>(n), 5};
            cleat::transform(rig.queue, in.slice, out.slice, "x * 3 + i");
            out.check(expected);
            cleat::transform(rig.queue, in.slice, in.slice, "x * 3 + i");
            in.check(expected);
        }
    }
}

TEST_CASE("transform takes two inputs and an output of three types") {
    for (const test::Rig& rig : test::one_rig()) {
        const auto x = test::random_bits<std::int8_t>(test::some_size());
        const auto y = test::small_numbers<float>(x.size());
        std::vector<cleat::half> expected;
        for (std::size_t i = 0; i < x.size(); ++i)
            expected.emplace_back(x[i] * 64.0 + y[i] / 4.0);
        const test::Guarded out{rig.queue, test::random_bits<cleat::half>(x.size())};
        cleat::transform(rig.queue, cleat::Buffer{rig.queue, x}, cleat::Buffer{rig.queue, y}, out.slice,
                         "x * 64 + y * 0.25f");
        out.check(expected);
    }
}

TEST_CASE("copy_if agrees with std::copy_if around every boundary", "[kernels]") {
    for (const test::Rig& rig : test::thorough() || test::simulated() ? test::all_rigs() : test::both_rigs()) {
        for (const std::size_t n : test::sizes(rig, Family::select, 8)) {
            // Keeps nearly none, two in three, and all.
            for (const int bias : {-6, 0, 8}) {
                if (bias != 0 && test::simulated())
                    continue;
                CAPTURE(rig.name, n, bias);
                std::vector<int> host = test::small_numbers<int>(n);
                std::vector<int> expected;
                for (std::size_t i = 0; i < n; ++i) {
                    host[i] = (host[i] + bias) * 1000 + static_cast<int>(i % 1000);
                    if (host[i] > -1000 || i == 700)
                        expected.push_back(host[i]);
                }
                const test::Guarded in{rig.queue, host};
                const test::Guarded out{rig.queue, test::random_bits<int>(n + 2), 5};
                CHECK(cleat::copy_if(rig.queue, in.slice, out.slice, "x > -1000 || i == 700") == expected.size());
                out.check(expected);
            }
        }
    }
}

TEST_CASE("copy_if takes any value that is not zero as true, and keeps an element's bits") {
    for (const test::Rig& rig : test::one_rig()) {
        const auto host = test::random_bits<cleat::half>(test::some_size());
        std::vector<cleat::half> expected;
        std::copy_if(host.begin(), host.end(), std::back_inserter(expected), [](float x) { return !(x < 1.0F); });
        const test::Guarded out{rig.queue, std::vector(host.size(), cleat::half{0.0})};
        CHECK(cleat::copy_if(rig.queue, cleat::Buffer{rig.queue, host}, out.slice, "x < 1 ? 0 : 256") ==
              expected.size());
        out.check(expected);
    }
}
