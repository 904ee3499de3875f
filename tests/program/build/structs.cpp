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

struct Partial {
    int first, forgotten, last;
};
CLEAT_STRUCT(Partial, first, last);

} // namespace shapes

CLEAT_STRUCT(shapes::Shape, kind, centre, spans, grid, id);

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
    CHECK_ERROR(fresh(Source{kernel}.type<shapes::Packed>()), "Packed_value_must_have_4_bytes_at_offset_1");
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
