#include "program/build/common.hpp"

using building::fresh;
using building::output;

namespace {

/// The resolved type of each parameter of the kernel "k"; "?" where there is none.
std::string resolved_types(const cleat::Program& program) {
    const cleat::Kernel kernel{program, "k"};
    std::string all;
    for (const cleat::Parameter& parameter : kernel.signature().parameters)
        all += (all.empty() ? "" : ", ") + (parameter.type.size == 0 ? "?" : cleat::type_name(parameter.type));
    return all;
}

} // namespace

TEST_CASE("the int 2 for a typedef of float arrives as 2.0") {
    const cleat::Program program = fresh(building::twice_source, "-Werror");
    building::check_twice(program);
    building::check_twice(cleat::Program::retain(program.native()));
}

TEST_CASE("typedefs of every kind are resolved by one probe") {
    const test::LogCapture log;
    const cleat::Program program = fresh(R"(
        #ifdef WIDE
        typedef ulong index;
        #else
        typedef uint index;
        #endif
        typedef index count;
        typedef const float3 point;
        typedef uchar16 block;
        typedef half small;
        typedef signed char byte;
        typedef global short2* pairs;
        typedef void opaque;
        typedef float4 matrix[4];
        typedef enum { down = -1, up } Direction;
        enum Mode { fast };
        struct Pair { float4 a; char b; };
        typedef union { int i; char big[20000]; } Big;
        kernel void k(count a, constant point* b, local block* c, global small* d, byte e, pairs f, global opaque* g,
                      global matrix* h, Direction i, global enum Mode* j, struct Pair l, global Big* m) {}
        #define count float
        #define bool int
        #define double float)",
                                         "-DWIDE");
    CHECK(resolved_types(program) ==
          "ulong, float3, uchar16, half, char, short2, ?, ?, int, ?, 32-byte struct, 20000-byte struct");
    CHECK_FALSE(log.holds("cannot be resolved"));
}

TEST_CASE("a probe compiles no function's body, unless a macro hides which braces are a struct's") {
    const test::LogCapture log;
    CHECK(resolved_types(fresh(R"(
        #ifdef cl_khr_icd
        float half_of(float x) {
        #else
        static float half_of(float x) {
        #endif
        #define WIDE long
            #pragma unroll
            for (int i = 0; i < 2; ++i)
                x += i;
            return x / 2;
        }
        typedef WIDE wide;
        kernel void k(global wide* out) { typedef float wide; *out = half_of((wide)1); })")) == "long");
    CHECK_FALSE(log.holds("whole source"));

    CHECK(resolved_types(fresh(R"(
        #define RECORD(name) struct name
        RECORD(Inner) { int a[3]; };
        typedef struct { struct Inner inner; int b; } Outer;
        kernel void k(global Outer* out) {})")) == "16-byte struct");
    CHECK(log.holds("whole source"));
}

TEST_CASE("a type that cannot be probed is passed as given, and hides no other") {
    const cleat::Program program = fresh(R"(
        typedef float real;
        struct Hidden;
        kernel void k(global real* out, real x, global struct Hidden* hidden) { *out = x + *(global int*)hidden; })");
    CHECK(resolved_types(program) == "float, float, ?");
    CHECK(output<float>(program, "k", 2, cleat::Buffer{test::queue(), std::vector{5}}) == 7.0F);
}

TEST_CASE("a typedef of an atomic takes its plain type") {
    const cleat::Device device = test::device();
    SKIP_UNLESS(device.version() >= (cleat::Version{2, 0}) && !test::runs_on("NVIDIA"),
                "the device has no OpenCL C 2.0");
    const cleat::Program program =
        fresh("typedef atomic_uint counter; kernel void k(global counter* a, global atomic_int* b) {}",
              device.version().major == 2 ? "-cl-std=CL2.0" : "-cl-std=CL3.0");
    CHECK(resolved_types(program) == "uint, int");
}

TEST_CASE("a struct of the kernel's own takes whatever has its size") {
    const cleat::Program program = fresh(R"(
        typedef struct { float re, im; } complex;
        kernel void k(global complex* out, complex z) { out->re = z.im; out->im = z.re; })");
    CHECK(output<cleat::float2>(program, "k", cleat::float2{1, 2}) == cleat::float2{2, 1});
    CHECK_ERROR(output<cleat::float4>(program, "k", cleat::float2{}), "complex", "16 bytes", "8 bytes");
}

TEST_CASE("a kernel with no parameters builds, and the others keep their checks") {
    const std::string source = std::string{building::twice_source} + "kernel void idle(void) {} kernel void rest() {}";
    const cleat::Program program = fresh(source);
    CHECK_NOTHROW(cleat::Kernel{program, "idle"}(test::queue().async(), 1).wait());
    building::check_twice(program);
    building::check_twice(cleat::Program::deserialize(test::context(), program.serialize()));

    const cleat::Program linked = cleat::link({cleat::Module{test::context(), source}});
    CHECK_NOTHROW(cleat::Kernel{linked, "rest"}(test::queue().async(), 1).wait());
    building::check_twice(linked);
}
