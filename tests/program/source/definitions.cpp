#include "program/source/scratch.hpp"

#include <cleat/program/source.hpp>

#include <cmath>
#include <limits>
#include <random>

namespace {

using cleat::detail::literal;

/// The text after `#define N `.
template <class T>
std::string defined_as(const T& value) {
    const std::string text = cleat::Source{}.define("N", value).expanded();
    return std::string{cleat::detail::trim(std::string_view{text}.substr(text.find("#define N") + 9))};
}

} // namespace

TEST_CASE("integers are written with their type, and can be read by #if") {
    enum class Mode : std::uint8_t { fast = 200 };
    CHECK(defined_as(3) == "3");
    CHECK(defined_as(-3) == "(-3)");
    CHECK(defined_as(true) == "1");
    CHECK(defined_as(Mode::fast) == "200");
    CHECK(defined_as(4000000000U) == "4000000000U");
    CHECK(defined_as(INT32_MIN) == "(-2147483647 - 1)");
    CHECK(defined_as(INT64_MIN) == "(-9223372036854775807L - 1)");
    CHECK(defined_as(UINT64_MAX) == "18446744073709551615UL");
    CHECK(defined_as(cleat::int3{1, -2, 3}) == "((int3)(1, (-2), 3))");
    CHECK(defined_as(cl_uint2{{1, 2}}) == "((uint2)(1U, 2U))");
}

TEST_CASE("infinities, NaN and zero keep their type and sign") {
    CHECK(literal(-std::numeric_limits<float>::infinity()) == "(-INFINITY)");
    CHECK(literal(std::numeric_limits<double>::infinity()) == "((double)INFINITY)");
    CHECK(literal(std::numeric_limits<float>::quiet_NaN()) == "(NAN)");
    CHECK(literal(-0.0F) == "(-0x0p+0f)");
    CHECK(literal(cleat::half{1.5}) == "((half)0x1.8p+0f)");
}

TEST_CASE("a literal of random bits reads back as those bits") {
    std::mt19937_64 random{11};
    for (int round = 0; round < 20000; ++round) {
        const std::uint64_t bits = random() >> (round % 4 == 0 ? random() % 64 : 0); // subnormals too
        CAPTURE(bits);
        char* end = nullptr;
        if (const auto value = std::bit_cast<double>(bits); std::isfinite(value)) {
            const std::string text = literal(value);
            REQUIRE(std::bit_cast<std::uint64_t>(std::strtod(text.c_str() + 1, &end)) == bits);
            REQUIRE(std::string{end} == ")");
        }
        if (const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(bits)); std::isfinite(value)) {
            const std::string text = literal(value);
            REQUIRE(std::bit_cast<std::uint32_t>(std::strtof(text.c_str() + 1, &end)) ==
                    static_cast<std::uint32_t>(bits));
            REQUIRE(std::string{end} == "f)");
        }
        const auto number = static_cast<std::int64_t>(bits);
        REQUIRE(std::stoull(literal(bits)) == bits);
        REQUIRE(std::stoll(literal(number).substr(number < 0 ? 1 : 0)) == number);
    }
}

TEST_CASE("a definition of code stays on its own line") {
    CHECK(defined_as("f(\"a  b\", '\"') /* why */") == "f(\"a  b\", '\"')");
    CHECK(defined_as(std::string{"a // first\r\n  + b\n#error"}) == "a + b #error");
    CHECK_ERROR(defined_as("a \\"), "backslash");
    CHECK_ERROR(defined_as("a /* b"), "comment");
    CHECK(scratch::holds(cleat::Source{}.define("OP", {"a", "b"}, "a + b").expanded(), "#define OP(a, b) a + b\n"));
}

TEST_CASE("a name that is no identifier is refused") {
    for (const char* name : {"", "2x", "a b", " a", "a-b", "F(x)", "a\n#error", "caf\xC3\xA9", "defined"}) {
        CHECK_ERROR(cleat::Source{}.define(name, 1), "not an identifier");
        CHECK_ERROR(cleat::Source{}.type<float>(name), "not an identifier");
        CHECK_ERROR(cleat::Source{}.define("F", {name}, ""), "not an identifier");
    }
}

TEST_CASE("a later definition replaces an earlier one, in that source alone") {
    const cleat::Source base = cleat::Source{"x"}.define("N", 1).define("NN", 5);
    const std::string text = cleat::Source{base}.add(cleat::Source{"y"}.define("N", 2)).expanded();
    CHECK(scratch::holds(text, "\n#define N 2\n#define NN 5\n#line"));
    CHECK_FALSE(scratch::holds(text, "#define N 1"));
    CHECK(scratch::holds(base.expanded(), "#define N 1\n"));
}
