#pragma once

#include <cleat/program/detail/source/literal_text.hpp>

#include <bit>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::string string_literal(std::string_view value) {
    std::string out = "\"";
    for (const char letter : value) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < ' ' || byte == 0x7f)
            append(out, {"\\", byte >> 6, byte >> 3 & 7, byte & 7});
        else if (letter == '"' || letter == '\\' || (letter == '?' && out.back() == '?')) // "??" could start a trigraph
            out += {'\\', letter};
        else
            out += letter;
    }
    return out + '"';
}

CLEAT_INLINE std::string integer_literal(Scalar scalar, std::int64_t value) {
    const char* const suffix = scalar == Scalar::u32 ? "U" : scalar == Scalar::i64 ? "L" : "";
    if (scalar == Scalar::u64)
        return text({static_cast<std::uint64_t>(value), "UL"});
    if (value == (scalar == Scalar::i64 ? INT64_MIN : INT32_MIN)) // the literal for its magnitude has a wider type
        return text({"(", value + 1, suffix, " - 1)"});
    return value < 0 ? text({"(", value, suffix, ")"}) : text({value, suffix});
}

/// Returns a literal such as "0x1.8p+0" for the bits of a finite, non-negative `double`.
inline std::string hex_real(std::uint64_t bits) {
    const auto biased = static_cast<int>(bits >> 52);
    const int exponent = bits == 0 ? 0 : biased == 0 ? -1022 : biased - 1023;
    std::string fraction = hex(bits << 12 >> 12, 13);
    fraction.resize(fraction.find_last_not_of('0') + 1);
    return text(
        {biased == 0 ? "0x0" : "0x1", fraction.empty() ? "" : ".", fraction, exponent < 0 ? "p" : "p+", exponent});
}

CLEAT_INLINE std::string real_literal(Scalar scalar, double value) {
    constexpr std::uint64_t infinity = std::uint64_t{0x7ff} << 52;
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const std::uint64_t magnitude = bits << 1 >> 1;
    const std::string number =
        magnitude < infinity
            ? text({hex_real(magnitude), scalar == Scalar::f64 ? "" : "f"})
            : text({scalar == Scalar::f64 ? "(double)" : "", magnitude == infinity ? "INFINITY" : "NAN"});
    return text({scalar == Scalar::f16 ? "((half)" : "(", bits == magnitude ? "" : "-", number, ")"});
}

} // namespace cleat::inline CLEAT_ABI::detail
