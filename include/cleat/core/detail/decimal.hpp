/// \file
/// Writes a `double` as `std::to_chars` does, which macOS lacks before 13.3.
#pragma once

#include <cleat/core/config.hpp>

#include <bit>
#include <cfloat>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace cleat::inline CLEAT_ABI::detail {

/// The number `digits` * 10 ^ `exponent`.
struct Decimal {
    unsigned long long digits;
    long exponent;

    [[nodiscard]] bool reads_as(double value) const {
        char printed[48];
        std::snprintf(printed, sizeof printed, "%llue%ld", digits, exponent);
        return std::strtod(printed, nullptr) == value;
    }

    [[nodiscard]] Decimal trimmed() const {
        return digits != 0 && digits % 10 == 0 ? Decimal{digits / 10, exponent + 1}.trimmed() : *this;
    }
};

/// The fewest digits that read back as this finite magnitude. The locale's decimal point is skipped, and never read.
CLEAT_SETUP inline Decimal shortest_decimal(double magnitude) {
    // Any 15 digits survive a normal double, so fewer show as trailing zeros.
    for (int places = magnitude < DBL_MIN ? 0 : DBL_DIG - 1;; ++places) {
        char printed[48];
        std::snprintf(printed, sizeof printed, "%.*e", places, magnitude);
        Decimal nearest{};
        const char* at = printed;
        for (; *at != 'e'; ++at)
            if (*at >= '0' && *at <= '9')
                nearest.digits = nearest.digits * 10 + static_cast<unsigned>(*at - '0');
        nearest.exponent = std::strtol(at + 1, nullptr, 10) - places;
        if (places == 16 || nearest.reads_as(magnitude))
            return nearest.trimmed();
        // A power of two has more room above it than below.
        if (const Decimal above{nearest.digits + 1, nearest.exponent}; above.reads_as(magnitude))
            return above.trimmed();
    }
}

/// In the shorter of the fixed and the scientific form.
CLEAT_SETUP inline void append_magnitude(std::string& out, double magnitude) {
    const Decimal number = shortest_decimal(magnitude);
    char digits[24], scientific[56], fixed[56];
    const int count = std::snprintf(digits, sizeof digits, "%llu", number.digits);
    const int places = -static_cast<int>(number.exponent);
    const int scientific_size = std::snprintf(scientific, sizeof scientific, "%c%s%se%+03d", digits[0],
                                              count > 1 ? "." : "", digits + 1, count - 1 - places);
    int fixed_size = 0;
    if (places <= 0)
        fixed_size = std::snprintf(fixed, sizeof fixed, "%.0f", magnitude);
    else if (places < count)
        fixed_size = std::snprintf(fixed, sizeof fixed, "%.*s.%s", count - places, digits, digits + count - places);
    else
        fixed_size = std::snprintf(fixed, sizeof fixed, "0.%0*llu", places, number.digits);
    out += fixed_size <= scientific_size ? fixed : scientific;
}

/// A value that is not negative, with so many digits after the point, whatever the locale.
CLEAT_SETUP inline std::string fixed(double value, std::size_t digits) {
    for (std::size_t digit = 0; digit < digits; ++digit)
        value *= 10;
    std::string out = std::to_string(static_cast<unsigned long long>(2 * value + 1) / 2);
    out.insert(0, out.size() > digits ? 0 : digits + 1 - out.size(), '0');
    return out.insert(out.size() - digits, ".");
}

/// The shortest text that reads back as the value, whatever the locale.
CLEAT_SETUP inline void append_decimal(std::string& out, double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    out += bits >> 63 != 0 ? "-" : "";
    if ((bits >> 52 & 0x7ff) == 0x7ff)
        out += bits << 12 == 0 ? "inf" : "nan";
    else
        append_magnitude(out, std::bit_cast<double>(bits << 1 >> 1));
}

} // namespace cleat::inline CLEAT_ABI::detail
