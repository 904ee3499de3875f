/// \file
/// Writes C++ values as exact OpenCL C literals, whatever the locale.
#pragma once

#include <cleat/core/type_info.hpp>

namespace cleat::inline CLEAT_ABI {

/// A number, an enumerator, or a vector of numbers.
template <class T>
concept LiteralValue = DeviceData<T> &&(type_of<T>.scalar != Scalar::none);

namespace detail {

/// A string literal. Its escapes are the few that `#line` and `#error` take as well.
CLEAT_COLD inline std::string string_literal(std::string_view value) {
    std::string out = "\"";
    for (const char letter : value) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < ' ' || byte == 0x7f)
            append(out, {"\\", byte >> 6, byte >> 3 & 7, byte & 7});
        else if (letter == '"' || letter == '\\' || (letter == '?' && out.back() == '?')) // no trigraphs
            out += {'\\', letter};
        else
            out += letter;
    }
    return out + '"';
}

/// Holds no cast, so that `#if` can read it. `char` and `short` have no literals and become `int`.
CLEAT_COLD inline std::string integer_literal(Scalar scalar, std::int64_t value) {
    const char* const suffix = scalar == Scalar::u32 ? "U" : scalar == Scalar::i64 ? "L" : "";
    if (scalar == Scalar::u64)
        return text({static_cast<std::uint64_t>(value), "UL"});
    if (value == (scalar == Scalar::i64 ? INT64_MIN : INT32_MIN)) // its magnitude is of a wider type
        return text({"(", value + 1, suffix, " - 1)"});
    return value < 0 ? text({"(", value, suffix, ")"}) : text({value, suffix});
}

/// Hexadecimal, which no compiler can round.
CLEAT_COLD inline std::string real_literal(Scalar scalar, double value) {
    constexpr std::uint64_t infinity = std::uint64_t{0x7ff} << 52;
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const std::uint64_t magnitude = bits << 1 >> 1;
    char digits[32];
    const char* const end =
        std::to_chars(digits, std::end(digits), std::bit_cast<double>(magnitude), std::chars_format::hex).ptr;
    const std::string number =
        magnitude < infinity
            ? text({"0x", std::string_view{digits, static_cast<std::size_t>(end - digits)},
                    scalar == Scalar::f64 ? "" : "f"})
            : text({scalar == Scalar::f64 ? "(double)" : "", magnitude == infinity ? "INFINITY" : "NAN"});
    return text({scalar == Scalar::f16 ? "((half)" : "(", bits == magnitude ? "" : "-", number, ")"});
}

template <LiteralValue T>
std::string literal(const T& value) {
    constexpr TypeInfo type = type_of<T>;
    if constexpr (type.lanes > 1) {
        std::string out = text({"((", type_name(type), ")("});
        for (std::size_t lane = 0; lane < type.lanes; ++lane) {
            if constexpr (type.khronos)
                append(out, {lane == 0 ? "" : ", ", detail::literal(value.s[lane])});
            else
                append(out, {lane == 0 ? "" : ", ", detail::literal(value[lane])});
        }
        return out + "))";
    } else if constexpr (is_floating(type.scalar)) {
        return real_literal(type.scalar, static_cast<double>(value));
    } else if constexpr (type.scalar == Scalar::i8) { // the host's char may be unsigned
        return integer_literal(type.scalar, static_cast<std::int8_t>(value));
    } else {
        return integer_literal(type.scalar, static_cast<std::int64_t>(value));
    }
}

} // namespace detail
} // namespace cleat::inline CLEAT_ABI
