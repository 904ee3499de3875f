#include "algorithm/rigs.hpp"

#include <cmath>

using cleat::detail::Family;

TEST_CASE("reduce agrees with std::accumulate around every boundary", "[kernels]") {
    for (const test::Rig& rig : test::all_rigs()) {
        for (const std::size_t n : test::sizes(rig, Family::reduce)) {
            CAPTURE(rig.name, n);
            const auto host = test::random_bits<cl_uint>(n);
            const test::Guarded in{rig.queue, host};
            CHECK(cleat::reduce(rig.queue, in.slice) == std::accumulate(host.begin(), host.end(), 0U));
            const test::Guarded out{rig.queue, std::vector{0U}};
            cleat::reduce_into(rig.queue, in.slice, out.slice, 7);
            out.check({std::accumulate(host.begin(), host.end(), 7U)});
        }
    }
}

TEST_CASE("reduce keeps the order of operands", "[kernels]") {
    for (const test::Rig& rig : test::both_rigs()) {
        for (const std::size_t n : test::sizes(rig, Family::reduce, 8)) {
            CAPTURE(rig.name, n);
            const auto host = test::random_maps(n);
            const cleat::uint2 initial{3, 5};
            CHECK(cleat::reduce(rig.queue, test::Guarded{rig.queue, host}.slice, initial, test::compose_snippet) ==
                  std::accumulate(host.begin(), host.end(), initial, test::compose));
        }
    }
}

TEST_CASE("reduce takes a snippet over scalars", "[kernels]") {
    for (const test::Rig& rig : test::thorough() ? test::all_rigs() : std::vector{test::small_gpu_rig()}) {
        for (const std::size_t n : test::sizes(rig, Family::reduce)) {
            CAPTURE(rig.name, n);
            const auto host = test::random_bits<cl_uint>(n);
            CHECK(cleat::reduce(rig.queue, cleat::Buffer{rig.queue, host}, 5U, "a + b") ==
                  std::accumulate(host.begin(), host.end(), 5U));
        }
    }
}

TEST_CASE("reduce computes in the wider of the elements' and the initial value's types") {
    const cleat::Queue queue = test::own_rig().queue;
    const auto bytes = test::random_bits<std::int8_t>(test::some_size());
    const auto sum = cleat::reduce(queue, cleat::Buffer{queue, bytes}, std::int64_t{1} << 40);
    CHECK(sum == std::accumulate(bytes.begin(), bytes.end(), std::int64_t{1} << 40));
    CHECK(cleat::reduce(queue, cleat::Buffer{queue, std::vector{0.25F, 0.5F}}, 1) == 1.75F);
    STATIC_REQUIRE(!cleat::WiderThan<int, cl_uint>);
    STATIC_REQUIRE(cleat::WiderThan<float, std::int64_t>);
    STATIC_REQUIRE(cleat::WiderThan<float, cleat::half>);
}

TEST_CASE("min and max find the extremes and pass over NaN") {
    for (const test::Rig& rig : test::one_rig()) {
        CAPTURE(rig.name);
        const auto integers = test::random_bits<std::int16_t>(test::some_size());
        CHECK(cleat::reduce(rig.queue, cleat::Buffer{rig.queue, integers}, integers[0], cleat::max) ==
              *std::max_element(integers.begin(), integers.end()));
        std::vector<float> reals = test::small_numbers<float>(test::some_size());
        reals.front() = reals[300] = reals.back() = std::nanf("");
        reals[299] = -9.5F;
        CHECK(cleat::reduce(rig.queue, cleat::Buffer{rig.queue, reals}, INFINITY, cleat::min) == -9.5F);
    }
}

TEST_CASE("transform_reduce sees both inputs and the index", "[kernels]") {
    for (const test::Rig& rig : test::one_rig()) {
        CAPTURE(rig.name);
        const auto x = test::small_numbers<cleat::half>(test::some_size());
        const auto y = test::random_bits<std::uint8_t>(x.size());
        std::int64_t expected = 11;
        for (std::size_t i = 0; i < x.size(); ++i)
            expected += static_cast<std::int64_t>(x[i]) * y[i] * static_cast<std::int64_t>(i);
        const test::Guarded on_x{rig.queue, x};
        const test::Guarded on_y{rig.queue, y, 5};
        const char* const snippet = "(long)x * y * (long)i";
        CHECK(cleat::transform_reduce(rig.queue, on_x.slice, on_y.slice, std::int64_t{11}, cleat::plus, snippet) ==
              expected);
        const cleat::Buffer<std::int64_t> out{rig.queue.context(), 1};
        cleat::transform_reduce_into(rig.queue, on_x.slice, on_y.slice, out, 11, cleat::plus, snippet);
        CHECK(out.read_at(rig.queue, 0) == expected);
    }
}

TEST_CASE("transform_reduce finds the first place of the greatest element") {
    const cleat::Queue queue = test::own_rig().queue;
    const auto host = test::small_numbers<int>(test::some_size());
    const cleat::int2 expected{3, static_cast<int>(std::max_element(host.begin(), host.end()) - host.begin())};
    const cleat::Buffer in{queue, host};
    const std::string greater = "{ if (b.x > a.x) return b; return a; }";
    CHECK(cleat::transform_reduce(queue, in, cleat::int2{-9, -1}, greater, "(int2)(x, (int)i)") == expected);
    const cleat::Buffer<cleat::int2> out{queue.context(), 1};
    cleat::transform_reduce_into(queue, in, out, {-9, -1}, greater, "(int2)(x, (int)i)");
    CHECK(out.read_at(queue, 0) == expected);
}

TEST_CASE("floating-point sums are close, and the same on every run and at every offset") {
    const cleat::Queue queue = test::own_rig().queue;
    std::vector<float> host;
    for (const cl_uint bits : test::random_bits<cl_uint>(test::simulated() ? 1000 : 1'000'003))
        host.push_back(static_cast<float>(bits) * 0x1p-32F);
    const double exact = std::accumulate(host.begin(), host.end(), 0.0);
    const auto run = [&](std::size_t offset) {
        const test::Guarded data{queue, host, offset};
        const float sum = cleat::reduce(queue, data.slice);
        cleat::inclusive_scan(queue, data.slice, data.slice);
        std::vector<float> results = data.slice.read(queue);
        results.push_back(sum);
        return results;
    };
    const std::vector<float> first = run(0);
    CHECK(first.back() == Approx(exact).epsilon(2e-6));
    CHECK(first[host.size() - 1] == Approx(exact).epsilon(2e-6));
    for (const std::size_t offset : {0U, 1U, 8U})
        CHECK(test::first_difference(run(offset), first) == -1);
}
