#include "support/test.hpp"

#include <cleat/core/type_info.hpp>

#include <cmath>
#include <sstream>

// NOLINTBEGIN(misc-redundant-expression)
static_assert(sizeof(cleat::float3) == sizeof(cl_float3) && alignof(cleat::float3) == alignof(cl_float3));
static_assert(sizeof(cleat::char2) == 2 && alignof(cleat::char2) == 2);
static_assert(sizeof(cleat::double16) == 128 && alignof(cleat::double16) == 128);
// NOLINTEND(misc-redundant-expression)
static_assert(sizeof(cleat::half8) == 16 && !std::is_same_v<cleat::float3, cleat::float4>);
static_assert(cleat::SameDeviceType<cl_float4, cleat::float4> && cleat::SameDeviceType<cl_float3, cleat::float3>);
static_assert(cleat::SameDeviceType<cl_half, cleat::half> && cleat::SameDeviceType<long long, std::int64_t>);
static_assert(!cleat::SameDeviceType<cleat::float3, cleat::float4> && !cleat::SameDeviceType<int, unsigned>);
static_assert(!cleat::DeviceData<float*> && !cleat::DeviceData<std::vector<float>>);

TEST_CASE("vectors index, compare and print by lane") {
    cleat::int4 value{1, 2, 3, 4};
    value[2] = 9;
    CHECK(value.z == 9);
    CHECK(value == cleat::int4{1, 2, 9, 4});
    CHECK(cleat::uchar8{1, 2, 3, 4, 5, 6, 7, 8}[7] == 8);
    CHECK((std::ostringstream{} << cleat::char3{1, -2, 3}).str() == "(1, -2, 3)");
}

TEST_CASE("type names are whole OpenCL C names") {
    CHECK(type_name(cleat::type_of<cleat::ushort16>) == "ushort16");
    CHECK(type_name(cleat::type_of<std::byte>) == "uchar");
    CHECK(type_name(cleat::type_of<std::array<float, 3>>) == "12-byte struct of float");
    CHECK(cleat::detail::parse_type("uint3").size == 16);
    for (const char* name : {"point", "floaty", "int5", "integer", "my_float4", ""})
        CHECK(cleat::detail::parse_type(name).size == 0);
}

TEST_CASE("every half converts exactly, and every midpoint rounds to even") {
    int wrong = 0;
    for (std::uint16_t bits = 0; bits < 0x7c00; ++bits) {
        const auto value = [](int pattern) {
            return pattern < 1024 ? std::ldexp(pattern, -24) : std::ldexp(1024 + pattern % 1024, pattern / 1024 - 25);
        };
        const double middle = (value(bits) + value(bits + 1)) / 2;
        wrong += static_cast<double>(cleat::half::from_bits(bits)) != value(bits);
        wrong += cleat::half{-value(bits)}.bits() != (bits | 0x8000);
        wrong += cleat::half{middle}.bits() != bits + bits % 2;
        wrong += cleat::half{std::nextafter(middle, 0.0)}.bits() != bits;
        wrong += cleat::half{std::nextafter(middle, 1e9)}.bits() != bits + 1;
    }
    CHECK(wrong == 0);
    CHECK(std::isinf(static_cast<float>(cleat::half{1e300})));
    CHECK(std::isnan(static_cast<float>(cleat::half{std::nan("")})));
}

TEST_CASE("versions parse from drivers' text and compare") {
    using cleat::Version;
    CHECK(Version::parse("OpenCL 3.0 CUDA 12.4.89") == Version{3, 0});
    CHECK(Version::parse("OpenCL C 1.2 ") == Version{1, 2});
    CHECK(Version::parse("x64 OpenCL 2.10") == Version{2, 10});
    CHECK(Version::parse("none 7") == Version{});
    CHECK(Version{1, 2} < Version{2, 0});
    CHECK((std::ostringstream{} << Version{2, 1}).str() == "2.1");
}

TEST_CASE("sizes take any integer and refuse a negative one") {
    CHECK(cleat::Size{static_cast<signed char>(5)} == 5U);
    CHECK(cleat::Extent{3, 4ULL}.values() == std::array<std::size_t, 3>{3, 4, 1});
    CHECK(cleat::Offset{3}.values() == std::array<std::size_t, 3>{3, 0, 0});
    CHECK_ERROR(cleat::Size{-3}, "negative", "-3");
    CHECK_ERROR((cleat::Extent{2, -1LL}), "negative", "-1");
}

TEST_CASE("lists of words match whole words") {
    CHECK(cleat::detail::has_word("cl_khr_fp16_x cl_khr_fp16", "cl_khr_fp16"));
    CHECK_FALSE(cleat::detail::has_word("cl_khr_fp16_x xcl_khr_fp16", "cl_khr_fp16"));
    CHECK_FALSE(cleat::detail::has_word("a  b", ""));
}
