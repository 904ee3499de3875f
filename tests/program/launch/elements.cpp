// Which buffers suit which pointers.

#include "program/launch/kernels.hpp"

#include <cleat/memory/pixel.hpp>

#include <complex>

namespace {

template <class T>
void pass(const char* name) {
    static const cleat::Program program{test::context(), R"(
        typedef bool flag;
        typedef float row[4];
        enum Mode { slow, fast };
        kernel void bools(global bool* x) {}
        kernel void flags(global flag* x) {}
        kernel void sizes(global size_t* x) {}
        kernel void floats(global float* x) {}
        kernel void quads(global float4* x) {}
        kernel void uchars(global uchar* x) {}
        kernel void chars(global char* x) {}
        kernel void rows(global row* x) {}
        kernel void modes(global enum Mode* x) {})"};
    cleat::Kernel{program, name}(test::queue(), 0, cleat::Buffer<T>{test::context(), 16});
}

} // namespace

TEST_CASE("bool and size_t take only integers of their size") {
    NEEDS_SIGNATURES();
    for (const char* name : {"bools", "flags"}) {
        CHECK_NOTHROW(pass<bool>(name));
        CHECK_NOTHROW(pass<char>(name));
        CHECK_ERROR(pass<float>(name), name, "Buffer<float>", "8 bits");
        CHECK_ERROR(pass<int>(name), name, "Buffer<int>");
    }
    CHECK_ERROR(pass<double>("sizes"), "Buffer<double>");
    SKIP_UNLESS(test::device().info<CL_DEVICE_ADDRESS_BITS>() == 64, "the device's addresses are not of 64 bits");
    CHECK_NOTHROW(pass<std::uint64_t>("sizes"));
    CHECK_NOTHROW(pass<std::int64_t>("sizes"));
    CHECK_ERROR(pass<cl_uint>("sizes"), "Buffer<uint>");
}

TEST_CASE("pairs, pixels and bytes suit a pointer to what they are made of") {
    NEEDS_SIGNATURES();
    CHECK_NOTHROW(pass<std::complex<float>>("floats"));
    CHECK_NOTHROW(pass<std::complex<float>>("quads"));
    CHECK_NOTHROW(pass<std::array<float, 3>>("floats"));
    CHECK_NOTHROW(pass<cleat::rgba32f>("floats"));
    CHECK_NOTHROW(pass<cleat::rgba8>("uchars"));
    CHECK_NOTHROW(pass<std::byte>("chars"));
    CHECK_NOTHROW(pass<std::byte>("uchars"));
    CHECK_ERROR((pass<std::array<float, 3>>("quads")), "12 bytes");
    CHECK_ERROR(pass<std::complex<double>>("floats"), "double");
    CHECK_ERROR(pass<cleat::rgba8>("chars"), "chars");
    CHECK_NOTHROW(pass<cleat::rgba8>("floats")); // as any struct of that size
}

TEST_CASE("a pointer to an array or an enum takes only its kind of numbers") {
    NEEDS_SIGNATURES();
    CHECK_NOTHROW(pass<float>("rows"));
    CHECK_NOTHROW(pass<cleat::float4>("rows"));
    CHECK_NOTHROW(pass<std::byte>("rows"));
    CHECK_NOTHROW(pass<cl_uint>("modes"));
    CHECK_ERROR(pass<double>("rows"), "Buffer<double>", "made of float");
    CHECK_ERROR(pass<float>("modes"), "Buffer<float>", "made of int");
}

TEST_CASE("a type that OpenCL C lacks is not taken for one that it has") {
    NEEDS_SIGNATURES();
    __extension__ using Wide = unsigned __int128;
    union Odd {
        float s[5];
    };
    STATIC_REQUIRE(cleat::type_of<Wide>.scalar == cleat::Scalar::none);
    STATIC_REQUIRE(cleat::type_of<Odd>.scalar == cleat::Scalar::none);
    STATIC_REQUIRE(cleat::type_of<cleat::Vector<Wide, 2>>.scalar == cleat::Scalar::none);
    STATIC_REQUIRE_FALSE(cleat::LiteralValue<Wide>);
    CHECK_ERROR(pass<Wide>("floats"), "16 bytes");
    CHECK(cleat::detail::converted<int>(Wide{5}, "convert") == 5);
    CHECK_ERROR(cleat::detail::converted<int>(Wide{1} << 64, "convert"), "no integer of 64 bits");
}
