#include "support/test.hpp"

#include <cleat/core/detail/decimal.hpp>
#include <cleat/program/detail/source/literal_text.hpp>

#include <bit>
#include <clocale>
#include <cmath>
#include <limits>

namespace {

/// Each power of two and of ten with its neighbours, where rounding is hardest, and random bits.
std::vector<double> hard_reals() {
    std::vector<double> values;
    const auto add_around = [&](double value) {
        values.insert(values.end(), {value, std::nextafter(value, 0.0), -std::nextafter(value, HUGE_VAL)});
    };
    for (int power = -1074; power <= 1023; ++power)
        add_around(std::ldexp(1.0, power));
    for (int power = -30; power <= 30; ++power)
        for (const double digits : {1.0, 1.5, 1.2345, 9.87654321012})
            add_around(digits * std::pow(10.0, power));
    std::mt19937_64 random{1};
    while (values.size() < 10'000)
        if (const auto value = std::bit_cast<double>(random()); std::isfinite(value))
            values.push_back(value);
    return values;
}

} // namespace

TEST_CASE("a real number is written in the fewest characters") {
    using cleat::detail::text;
    CHECK(text({0.0, " ", -0.0, " ", 0.1, " ", -2.5, " ", 0.001, " ", 0.0001}) == "0 -0 0.1 -2.5 0.001 1e-04");
    CHECK(text({10000.0, " ", 100000.0, " ", 4294967296.0, " ", 1e23}) == "10000 1e+05 4294967296 1e+23");
    CHECK(text({HUGE_VAL, " ", -HUGE_VAL, " ", std::numeric_limits<double>::quiet_NaN()}) == "inf -inf nan");
}

TEST_CASE("a real number reads back as the same value") {
    for (const double value : hard_reals())
        REQUIRE(std::strtod(cleat::detail::text({value}).c_str(), nullptr) == value);
}

TEST_CASE("a real number is written with a fixed count of places") {
    using cleat::detail::fixed;
    CHECK(fixed(0, 3) == "0.000");
    CHECK(fixed(0.0126, 3) == "0.013");
    CHECK(fixed(99.96, 1) == "100.0");
    CHECK(fixed(-std::numeric_limits<double>::max(), 3).size() == 314);
}

TEST_CASE("a real literal reads back as the same bits") {
    using cleat::detail::real_literal;
    CHECK(real_literal(cleat::Scalar::f32, -1.5) == "(-0x1.8p+0f)");
    CHECK(real_literal(cleat::Scalar::f64, 0.0) == "(0x0p+0)");
    for (const double value : hard_reals()) {
        const std::string literal = real_literal(cleat::Scalar::f64, value);
        REQUIRE(std::bit_cast<std::uint64_t>(std::strtod(literal.c_str() + 1, nullptr)) ==
                std::bit_cast<std::uint64_t>(value));
    }
}

TEST_CASE("a real number has a point in a locale that has a comma") {
    const test::TemporaryFolder folder;
    const test::ScopedVariable locales{"LOCPATH", folder.path().string()};
    const std::string make = "localedef -i de_DE -f ISO-8859-1 \"" + (folder.path() / "comma").string() + '"';
    SKIP_UNLESS(std::system(make.c_str()) == 0 && std::setlocale(LC_NUMERIC, "comma"),
                "localedef cannot make a German locale");
    const std::string written = cleat::detail::text({1234.5, " ", 0.03125, " ", 1.25e-20});
    std::setlocale(LC_NUMERIC, "C");
    CHECK(written == "1234.5 0.03125 1.25e-20");
}
