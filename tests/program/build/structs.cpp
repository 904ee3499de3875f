#include "program/build/common.hpp"

using building::fresh;
using building::output;
using cleat::Source;

namespace shapes {

enum class Kind : std::uint8_t { ball = 7 };

struct Span {
    float low, high;
};
CLEAT_STRUCT(Span, low, high);

struct alignas(32) Shape {
    Kind kind;
    cleat::float3 centre;
    std::array<Span, 2> spans;
    std::int16_t grid[2][3];
    std::uint64_t id;
};

#pragma pack(push, 1)
struct Packed {
    char tag;
    int value;
};
#pragma pack(pop)
CLEAT_STRUCT(Packed, tag, value);

#pragma pack(push, 2)
struct Tight {
    char tag;
    Span span;
    float wide[4];
};
#pragma pack(pop)
CLEAT_STRUCT(Tight, tag, span, wide);

template <class T>
struct Pair {
    T a, b;
};

struct Mixed {
    cleat::float4 v;
    float grid[2][2];
    cleat::int4 n;
};
CLEAT_STRUCT(Mixed, v, grid, n);

struct Partial {
    int first, forgotten, last;
};
CLEAT_STRUCT(Partial, first, last);

} // namespace shapes

CLEAT_STRUCT(shapes::Shape, kind, centre, spans, grid, id);

CLEAT_STRUCT(shapes::Pair<int>, a, b);
CLEAT_STRUCT(shapes::Pair<shapes::Span>, a, b);

namespace rival {
struct Span {
    int length;
};
CLEAT_STRUCT(Span, length);
} // namespace rival

TEST_CASE("a declared struct works in buffers, as an argument and in source") {
    const test::LogCapture log;
    const cleat::Program program = fresh(Source{R"(
        kernel void grow(global T* out, global const Shape* in, Span by) {
            *out = *in;
            out->centre.z += in->kind;
            out->spans[1].high += by.high;
            out->grid[1][2] += 1;
            out->id += 1;
        })"}
                                             .type<shapes::Span>()
                                             .type<shapes::Shape>("T"));
    const std::vector<shapes::Shape> in{
        {shapes::Kind::ball, {1, 2, 3}, {{{0, 1}, {2, 3}}}, {{1, 2, 3}, {4, 5, 6}}, 1ULL << 40}};
    const auto out = output<shapes::Shape>(program, "grow", cleat::Buffer{test::queue(), in}, shapes::Span{0, 10});
    CHECK(out.centre == cleat::float3{1, 2, 10});
    CHECK(out.spans[1].high == 13.0F);
    CHECK(out.grid[1][2] == 7);
    CHECK(out.id == (1ULL << 40) + 1);
    CHECK_FALSE(log.holds("probe"));
    CHECK_ERROR(output<shapes::Span>(program, "grow", nullptr, shapes::Span{}), "8 bytes", "96 bytes");
}

TEST_CASE("a layout that would differ on the device fails the build") {
    const Source kernel{"kernel void k() {}"};

    CHECK_ERROR(fresh(Source{kernel}.type<shapes::Partial>()), "Partial_must_have_12_bytes");
    CHECK_ERROR(Source{kernel}.type<shapes::Shape>().type<rival::Span>(), "two different structs named Span");
}

TEST_CASE("a declared struct is compared with the kernel's own of that name before the kernel runs") {
    const auto width = [](const char* fields) {
        const Source source{
            "struct Span { FIELDS }; kernel void k(global float* out, struct Span s) { *out = s.high - 1; }"};
        return output<float>(fresh(Source{source}.define("FIELDS", fields)), "k", shapes::Span{1, 5});
    };
    CHECK(width("float low; float high;") == 4.0F);
    CHECK(width("float other_name; float high;") == 4.0F);
    CHECK_ERROR(width("float high; float low;"), "argument 2", "Span_low_must_have_4_bytes_at_offset_0");
    CHECK_ERROR(width("float low; int high;"), "argument 2", "Span_high_must_be_float");
    CHECK_ERROR(width("float low, high, more;"), "argument 2", "8 bytes", "12 bytes");
}

TEST_CASE("templates and packed structs are declared, and cleanly under -Werror") {
    using namespace shapes;
    const cleat::Program program = fresh(Source{R"(
        kernel void pairs(global Pair_int* out, Pair_Span in) { out->a = (int)in.a.low; out->b = (int)in.b.high; }
        kernel void packed(global Packed* out, global const Tight* in, Packed more) {
            out[1].value = (int)(in[1].span.high + in[1].wide[3]) + more.value;
        })"}
                                             .type<Pair<int>>()
                                             .type<Pair<Span>>()
                                             .type<Packed>()
                                             .type<Tight>()
                                             .type<Shape>(),
                                         "-Werror");
    CHECK(output<Pair<int>>(program, "pairs", Pair<Span>{{1, 2}, {3, 4}}).b == 4);
    SKIP_UNLESS(!test::early_rusticl(), "Rusticl 22 misreads a packed struct that is passed by value");
    const cleat::Buffer in{test::queue(), std::vector<Tight>{{}, {1, {2, 30}, {0, 0, 0, 400}}}};
    const int value = building::outputs<Packed>(program, "packed", 2, in, Packed{1, 5000})[1].value;
    CHECK(value == 5430);
}

TEST_CASE("every kind of field is compared with the kernel's own") {
    const auto pass = [](const char* fields) {
        const Source source{
            "typedef struct __attribute__((aligned(16))) { FIELDS } Mixed; kernel void k(global Mixed* out) {}"};
        output<shapes::Mixed>(fresh(Source{source}.define("FIELDS", fields)), "k");
    };
    CHECK_NOTHROW(pass("float4 v; float grid[2][2]; int4 n;"));
    CHECK_NOTHROW(pass("float v[4]; float4 grid; uint4 n;"));
    CHECK_ERROR(pass("int4 v; float grid[2][2]; int4 n;"), "Mixed_v_must_be_float4");
    CHECK_ERROR(pass("int v[4]; float grid[2][2]; int4 n;"), "Mixed_v_must_be_float4");
    CHECK_ERROR(pass("float4 v; int grid[2][2]; int4 n;"), "Mixed_grid_must_be_float");
    CHECK_ERROR(pass("float4 v; float grid[2][2]; float4 n;"), "Mixed_n_must_be_int4");
    CHECK_ERROR(pass("float4 v; float grid[2][2]; long2 n;"), "Mixed_n_must_be_int4");
}
