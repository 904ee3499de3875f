#include "program/build/common.hpp"

#include <future>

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

struct Body {
    float mass;
    int id;
};
CLEAT_STRUCT(Body, mass, id);

struct Key {
    int id;
    float mass;
};
CLEAT_STRUCT(Key, id, mass);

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

TEST_CASE("a declared struct is compared with a kernel's struct of another name, by the fields that both have") {
    const std::string parameter = GENERATE("global Thing* in", "Things in");
    const auto first_int = [&](const char* fields) {
        const Source source{"typedef struct { FIELDS } Thing; typedef global Thing* Things;"
                            "kernel void k(global int* out, " +
                            parameter + ") { *out = ((global int*)in)[1]; }"};
        return output<int>(fresh(Source{source}.define("FIELDS", fields)), "k",
                           cleat::Buffer{test::queue(), std::vector{shapes::Body{2, 7}}});
    };
    CHECK_ERROR(first_int("int id; float mass;"), "argument 2", "Thing", "Body_mass_must_have_4_bytes_at_offset_0");
    if (parameter == "Things in")
        return;
    CHECK_ERROR(first_int("float weight; float id;"), "Body_id_must_be_int");
    CHECK(first_int("float mass; uint id;") == 7);
    CHECK(first_int("float a; int massa;") == 7); // a compiler takes `massa` for a misspelling of `mass`
}

TEST_CASE("each struct that a program takes is compared by itself, from any thread") {
    NEEDS_THREADS();
    const cleat::Program program = fresh(Source{R"(
        kernel void body(global int* out, Body in) { *out = in.id; }
        kernel void key(global int* out, Key in) { *out = in.id; })"}
                                             .type<shapes::Body>()
                                             .type<shapes::Key>());
    const auto launch = [&] { return output<int>(program, "body", shapes::Body{2, 7}); };
    auto other = std::async(std::launch::async, launch);
    CHECK(launch() == 7);
    CHECK(other.get() == 7);
    CHECK_ERROR(output<int>(program, "key", shapes::Body{2, 7}), "Key", "Body_mass");
}

TEST_CASE("an inner struct is compared with a vector of its name") {
    const auto pass = [](const char* fields) {
        const Source source{"typedef struct { FIELDS } Ends; kernel void k(global Ends* out) {}"};
        output<shapes::Pair<shapes::Span>>(fresh(Source{source}.define("FIELDS", fields)), "k");
    };
    CHECK_NOTHROW(pass("float2 a, b;"));
    CHECK_ERROR(pass("float2 b, a;"), "Pair_Span_a_must_be_at_offset_0");
}

TEST_CASE("the structs of a linked program are compared as each module defines them") {
    const auto part = [](const char* name, const char* fields) {
        const Source source{
            "typedef struct { FIELDS } Thing; kernel void NAME(global int* out, Thing in) { *out = in.id; }"};
        return cleat::Module{test::context(), Source{source}.define("NAME", name).define("FIELDS", fields)};
    };
    const cleat::Program program =
        cleat::link({part("same", "float mass; int id;"), part("swapped", "int id; float mass;")});
    CHECK(output<int>(program, "same", shapes::Body{2, 7}) == 7);
    CHECK_ERROR(output<int>(program, "swapped", shapes::Body{2, 7}), "Body_mass_must_have_4_bytes_at_offset_0");
}

TEST_CASE("templates and packed structs are declared, and cleanly under -Werror") {
    using namespace shapes;
    const cleat::Program program = fresh(Source{R"(
        kernel void pairs(global Pair_int* out, Pair_Span in) { out->a = (int)in.a.low; out->b = (int)in.b.high; }
        kernel void packed(global Packed* out, global const Tight* in, global const Packed* more) {
            out[1].value = (int)(in[1].span.high + in[1].wide[3]) + more[1].value;
        })"}
                                             .type<Pair<int>>()
                                             .type<Pair<Span>>()
                                             .type<Packed>()
                                             .type<Tight>()
                                             .type<Shape>(),
                                         "-Werror");
    CHECK(output<Pair<int>>(program, "pairs", Pair<Span>{{1, 2}, {3, 4}}).b == 4);
    const cleat::Buffer in{test::queue(), std::vector<Tight>{{}, {1, {2, 30}, {0, 0, 0, 400}}}};
    const cleat::Buffer more{test::queue(), std::vector<Packed>{{}, {1, 5000}}};
    const int value = building::outputs<Packed>(program, "packed", 2, in, more)[1].value;
    CHECK(value == 5430);
}

TEST_CASE("a packed struct that is passed by value arrives whole, or is refused") {
#pragma pack(push, 1)
    struct Unlisted {
        char tag;
        int value;
    };
#pragma pack(pop)
    struct Plain {
        char tag;
        int value;
    };
    const std::string declaration =
        GENERATE("typedef struct __attribute__((packed)) { char tag; int value; } Item;",
                 "#pragma pack(push, 1)\ntypedef struct { char tag; int value; } Item;\n#pragma pack(pop)");
    const cleat::Program program = fresh(declaration + R"(
        typedef struct { char tag; int value; } Plain;
        kernel void tight(global int* out, Item in) { *out = in.value; }
        kernel void plain(global int* out, Plain in) { *out = in.value; })");
    CHECK(output<int>(program, "plain", Plain{1, 5000}) == 5000);
    if (test::device().name().starts_with("llvmpipe")) {
        CHECK_ERROR(output<int>(program, "tight", Unlisted{1, 5000}), "Item in", "packed", "Buffer");
        const auto bare = cleat::Program::deserialize(test::context(), program.serialize({.source = false}));
        CHECK_ERROR(output<int>(bare, "tight", shapes::Packed{1, 5000}), "Item in", "packed", "Buffer");
    } else {
        CHECK(output<int>(program, "tight", Unlisted{1, 5000}) == 5000);
        CHECK(output<int>(program, "tight", shapes::Packed{1, 5000}) == 5000);
    }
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
