#include "host_array.hpp"

#include <complex>

using cleat::Expression;
using cleat::lazy;

namespace {

template <class T>
Expression<T> on_device(const std::vector<T>& values) {
    return lazy(cleat::Buffer<T>{test::own_rig().queue, values});
}

template <class T>
std::vector<T> values_of(const Expression<T>& expression) {
    return expression.read(test::own_rig().queue);
}

template <class A, class B>
using Sum = typename decltype(std::declval<A>() + std::declval<B>())::value_type;

static_assert(std::same_as<Sum<Expression<cl_uchar>, Expression<cl_uchar>>, int>);
static_assert(std::same_as<Sum<Expression<bool>, cleat::Buffer<bool>>, int>);
static_assert(std::same_as<Sum<Expression<float>, cleat::Slice<double>>, double>);
static_assert(std::same_as<Sum<Expression<cleat::half>, Expression<int>>, float>);
static_assert(std::same_as<Sum<double, Expression<float>>, float>);
static_assert(std::same_as<Sum<Expression<int>, double>, double>);
static_assert(std::same_as<Sum<Expression<int>, std::size_t>, std::ptrdiff_t>);
static_assert(std::same_as<Sum<Expression<int>, unsigned>, int>);
static_assert(std::same_as<cleat::ChosenType<Expression<cleat::half>, std::uint16_t>, float>);
static_assert(!cleat::NumberOperands<Expression<cleat::uchar4>, Expression<int>> &&
              cleat::NumberOperands<Expression<cleat::float4>, Expression<int>>);
static_assert(std::same_as<Sum<Expression<int>, long long>, long long>);
static_assert(std::same_as<Sum<Expression<cleat::float4>, double>, cleat::float4>);
static_assert(std::same_as<Sum<Expression<float>, std::complex<double>>, std::complex<float>>);
static_assert(std::same_as<Sum<Expression<std::complex<float>>, Expression<double>>, std::complex<double>>);
static_assert(!std::is_constructible_v<bool, Expression<bool>>);
static_assert(!std::is_assignable_v<Expression<int>, Expression<int>> &&
              std::is_assignable_v<Expression<int>&, Expression<int>>);

} // namespace

TEST_CASE("integers are promoted as in C++, and a host number must fit") {
    const auto bytes = on_device<cl_uchar>({200, 3});
    const auto ints = on_device<int>({-7, 2'000'000});
    CHECK(values_of(bytes * bytes - 1000 + (~bytes & 0x100) + (bytes << 4 >> 1 ^ 1)) ==
          std::vector{39000 + 256 + 1601, -991 + 256 + 25});
    CHECK(values_of(ints / std::size_t{2} + ints % 4) == std::vector<std::ptrdiff_t>{-3 - 3, 1'000'000});
    CHECK(values_of(on_device<cl_uint>({4'000'000'000}) * std::uint64_t{1000} >> 32) ==
          std::vector<std::uint64_t>{931});
    CHECK(values_of(((ints & 0xFF000000) >> 24 | 256U) & ~3) == std::vector{508U, 256U});
    CHECK(values_of((ints > 0) & (bytes < 9)) == std::vector{false, true});
    CHECK(values_of(ints * 1'000'000LL) == std::vector{-7'000'000LL, 2'000'000'000'000LL});
    CHECK(values_of(ints * 0.5F) == std::vector{-3.5F, 1e6F});
    CHECK_ERROR(ints + 4'000'000'000U, "4000000000", "out of range for int", "casting");
    CHECK_ERROR(on_device<float>({1}) * 1e300, "out of range for float");
}

TEST_CASE("signed and unsigned integers compare by value") {
    const auto ints = on_device<int>({-1, 5, 5, INT_MIN});
    const auto uints = on_device<cl_uint>({UINT_MAX, 5, 4, 0});
    const auto digits =
        (ints < uints) + 2 * (ints == uints) + 4 * (uints < ints) + 8 * (uints > -1) + 16 * (ints >= SIZE_MAX);
    CHECK(values_of(digits) == std::vector{9, 10, 12, 9});
    CHECK(values_of(ints != uints && !(ints > 0)) == std::vector{true, false, false, true});
}

TEST_CASE("an integer division is defined for every divisor") {
    const auto a = on_device<int>({7, INT_MIN, -7}), b = on_device<int>({0, -1, 2});
    CHECK(values_of(a / b + a % b) == std::vector{0, INT_MIN, -4});
    CHECK_ERROR(a / 0, "divided by 0");
    CHECK(values_of(on_device<cl_uint>({UINT_MAX, 4}) / UINT_MAX) == std::vector{1U, 0U});
    const auto lanes = on_device<cleat::char4>({{8, 8, -128, -7}}), by = on_device<cleat::char4>({{2, 0, -1, 2}});
    CHECK(values_of(lanes / by + lanes % by) == std::vector<cleat::char4>{{4, 0, -128, -4}});
}

TEST_CASE("enums compare, and an unscoped enum is a number") {
    enum class Phase : cl_uchar { solid, liquid };
    enum { three = 3 };
    CHECK(values_of((on_device<Phase>({Phase::liquid, Phase::solid}) == Phase::liquid) * three) == std::vector{3, 0});
}

TEST_CASE("the mathematical functions agree with the standard library's") {
    const std::vector host{0.25F, 0.5F, 0.75F};
    const auto u = on_device(host);
    const std::vector<float> results =
        values_of(sqrt(u) + exp(-u) * atan2(u, 2) + pow(2, u) + fma(2, 3, u) + ldexp(u, 3) + floor(4 * u) +
                  clamp(u, 0.3, 0.6) + mix(1, u, 0.5) + isfinite(log(u - 0.25)) + ilogb(u));
    for (std::size_t k = 0; k < host.size(); ++k) {
        const double x = host[k];
        const double expected = std::sqrt(x) + std::exp(-x) * std::atan2(x, 2) + std::pow(2, x) + 6 + x + 8 * x +
                                std::floor(4 * x) + std::clamp(x, 0.3, 0.6) + (1 + x) / 2 + (k != 0) + std::ilogb(x);
        CHECK(std::abs(results[k] - expected) < 1e-4);
    }
}

TEST_CASE("complex numbers have their true arithmetic") {
    using Complex = std::complex<float>;
    const std::vector<Complex> host{{1, 2}, {-3, 0.5F}};
    const auto z = on_device(host);
    const auto r = on_device<float>({2, 4});
    const std::vector<Complex> results =
        values_of(cleat::where(z != Complex{1, 2}, -z, z * conj(z) / (z + 1)) + r * exp(z) -
                  std::complex{0.0, 1.0} * abs(z) + real(z) * imag(z) + arg(z) + pow(z, 2));
    for (std::size_t k = 0; k < host.size(); ++k) {
        const Complex x = host[k];
        const Complex expected = (k != 0 ? -x : x * std::conj(x) / (x + 1.0F)) + (k != 0 ? 4.0F : 2.0F) * std::exp(x) -
                                 Complex{0, 1} * std::abs(x) + x.real() * x.imag() + std::arg(x) + x * x;
        CHECK(std::abs(results[k] - expected) < 1e-4F);
    }
    CHECK(cleat::reduce(test::own_rig().queue, z * r) == Complex{-10, 6});
}

TEST_CASE("vectors work lane by lane, and half computes in float") {
    const auto points = on_device<cleat::float4>({{1, 2, 3, 4}, {5, 6, 7, 8}});
    const auto moved = points * 2 + cleat::float4{0, 0, 0, 1} - cleat::field(points + points, &cleat::float4::y);
    CHECK(values_of(moved) == std::vector<cleat::float4>{{-2, 0, 2, 5}, {-2, 0, 2, 5}});

    const auto halves = on_device<cleat::half>({cleat::half{2048}, cleat::half{0.5}});
    CHECK(values_of(halves + 1) == std::vector{2049.0F, 1.5F});
    CHECK(values_of(cleat::cast<cleat::half>(halves + 1) * 1) == std::vector{2048.0F, 1.5F});

    const auto sums = on_device(std::vector<cleat::half>(4));
    const auto columns = on_device<float>({1e5, 2, 1 - 1e5F, 3}).reshaped({2, 2});
    cleat::inclusive_scan(test::own_rig().queue, columns.along(0), sums);
    CHECK(values_of(sums.slice(2, 2) * 1) == std::vector{1.0F, 5.0F});
}

TEST_CASE("assign converts as a C++ assignment does") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer<int> ints{queue.context(), 2};
    const cleat::Buffer<bool> flags{queue.context(), 2};
    cleat::assign(queue, std::tie(ints, flags),
                  std::tuple{on_device<float>({-2.75F, 0.5F}), on_device<float>({0, 0.5F})});
    CHECK(ints.read(queue) == std::vector{-2, 0});
    CHECK(flags.as<cl_uchar>().read(queue) == std::vector<cl_uchar>{0, 1});
    cleat::assign(queue, ints, 2.9);
    CHECK(ints.read(queue) == std::vector{2, 2});
    CHECK_ERROR(cleat::assign(queue, ints, 1e30), "cannot assign", "1e+30", "out of range for int");
    CHECK_ERROR(cleat::assign(queue, ints, 3e9), "out of range for int");
    CHECK_ERROR(cleat::Random{1}.uniform<int>(3, 0, 2.5), "2.5 is not a whole number");
}

TEMPLATE_TEST_CASE("a lazy random array has the numbers that fill a range", "", float, cl_short, cl_long) {
    const cleat::Queue queue = test::own_rig().queue;
    cleat::Random filling{7}, drawing{7};
    const cleat::Buffer<TestType> filled{queue.context(), 301};
    for (int turn = 0; turn < 2; ++turn) {
        filling.uniform(queue, filled, -100, 100);
        CHECK(drawing.uniform<TestType>(301, -100, 100).read(queue) == filled.read(queue));
        if constexpr (std::is_floating_point_v<TestType>) {
            filling.normal(queue, filled, 1, 2);
            CHECK(drawing.normal<TestType>(301, 1, 2).read(queue) == filled.read(queue));
        }
        CHECK(drawing == filling);
    }
    CHECK_ERROR(drawing.uniform<TestType>(3, 1, 1), "Random::uniform");
    CHECK(drawing == filling);
}
