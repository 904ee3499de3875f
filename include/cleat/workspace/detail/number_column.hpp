/// \file
/// Writes numbers as NumPy does: all in one notation and of one width, with their points aligned.
#pragma once

#include <cleat/core/type_info.hpp>

#include <algorithm>
#include <charconv>
#include <cstring>

namespace cleat::inline CLEAT_ABI::detail {

/// The texts of values that are printed together.
using Column = std::vector<std::string>;

template <class T>
T value_at(const char* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

CLEAT_SETUP inline Column aligned_right(Column column) {
    std::size_t width = 0;
    for (const std::string& item : column)
        width = (std::max)(width, item.size());
    for (std::string& item : column)
        item.insert(0, width - item.size(), ' ');
    return column;
}

CLEAT_SETUP inline Piece integer_at(const char* bytes, Scalar scalar) {
    switch (scalar) {
    case Scalar::i8: return value_at<std::int8_t>(bytes);
    case Scalar::u8: return value_at<std::uint8_t>(bytes);
    case Scalar::i16: return value_at<std::int16_t>(bytes);
    case Scalar::u16: return value_at<std::uint16_t>(bytes);
    case Scalar::i32: return value_at<std::int32_t>(bytes);
    case Scalar::u32: return value_at<std::uint32_t>(bytes);
    case Scalar::i64: return value_at<std::int64_t>(bytes);
    default: return value_at<std::uint64_t>(bytes);
    }
}

CLEAT_SETUP inline double real_at(const char* bytes, Scalar scalar) {
    if (scalar == Scalar::f64)
        return value_at<double>(bytes);
    return static_cast<double>(scalar == Scalar::f32 ? value_at<float>(bytes) : float{value_at<half>(bytes)});
}

/// Returns the nearest number of the type `scalar`.
CLEAT_SETUP inline double rounded_to(Scalar scalar, double value) {
    if (scalar == Scalar::f64)
        return value;
    return static_cast<double>(scalar == Scalar::f32 ? static_cast<float>(value) : float{half{value}});
}

/// Looks at the bits, so that it also works under -ffast-math.
inline bool is_finite(double value) { return (std::bit_cast<std::uint64_t>(value) >> 52 & 0x7ff) != 0x7ff; }

/// Returns the decimal number of the fewest digits that rounds to this finite `half`.
CLEAT_SETUP inline double shortest_for_half(double value) {
    const double size = value < 0 ? -value : value;
    for (double scale = 1; size != 0; scale *= 10) { // the candidates are multiples of 10000 / scale
        const double exact = size * scale / 10000;
        const auto below = static_cast<long long>(exact);
        const double rest = exact - static_cast<double>(below);
        const bool rounds_up = rest > 0.5 || (rest >= 0.5 && below % 2 != 0);
        for (const bool up : {rounds_up, !rounds_up})
            if (const double candidate = static_cast<double>(below + up) * 10000 / scale;
                half{candidate}.bits() == half{size}.bits())
                return value < 0 ? -candidate : candidate;
    }
    return value;
}

/// Returns a finite number with exactly `places` digits after the point, or with the fewest digits that identify the
/// number among those of its type if `places` is `npos`. The text always has a point.
CLEAT_SETUP inline std::string real_digits(double value, Scalar scalar, std::chars_format format, std::size_t places) {
    char digits[64];
    char* const limit = digits + sizeof digits;
    const std::to_chars_result end =
        places != std::string::npos ? std::to_chars(digits, limit, value, format, static_cast<int>(places))
        : scalar == Scalar::f32
            ? std::to_chars(digits, limit, static_cast<float>(value), format)
            : std::to_chars(digits, limit, scalar == Scalar::f16 ? shortest_for_half(value) : value, format);
    std::string out(digits, static_cast<std::size_t>(end.ptr - digits));
    if (out.find('.') == out.npos)
        out.insert((std::min)(out.find('e'), out.size()), 1, '.');
    return out;
}

/// Returns the number of digits between the point and the exponent, without trailing zeros.
CLEAT_SETUP inline std::size_t places_in(std::string_view number) {
    return number.substr(0, number.find('e')).find_last_not_of('0') - number.find('.');
}

/// Whether the numbers are too large, too small or too far apart to be written without exponents.
CLEAT_SETUP inline bool needs_exponents(std::string_view bytes, Scalar scalar) {
    double least = 0, most = 0;
    for (std::size_t at = 0; at < bytes.size(); at += row_of(scalar).size) {
        const double value = real_at(&bytes[at], scalar), size = value < 0 ? -value : value;
        if (is_finite(value) && size > 0) {
            least = most > 0 ? (std::min)(least, size) : size;
            most = (std::max)(most, size);
        }
    }
    const double large = scalar == Scalar::f16 ? 1e3 : scalar == Scalar::f32 ? 1e6 : 1e8;
    return most > 0 && (most >= large || least < rounded_to(scalar, 1e-4) || rounded_to(scalar, most / least) > 1000);
}

/// `plus` is written before each number that has no minus sign.
CLEAT_SETUP inline Column real_column(std::string_view bytes, Scalar scalar, std::size_t precision,
                                      std::string_view plus = "") {
    const bool has_exponents = needs_exponents(bytes, scalar);
    const auto format = has_exponents ? std::chars_format::scientific : std::chars_format::fixed;
    Column column;
    std::size_t places = 0, exponent_size = 0;
    for (std::size_t at = 0; at < bytes.size(); at += row_of(scalar).size) {
        const double value = real_at(&bytes[at], scalar);
        std::string item;
        if (is_finite(value)) {
            item = real_digits(value, scalar, format, item.npos);
            if (places_in(item) > precision)
                item = real_digits(value, scalar, format, precision);
            places = (std::max)(places, places_in(item));
            exponent_size = (std::max)(exponent_size, has_exponents ? item.size() - item.find('e') : 0);
        }
        column.push_back(std::move(item));
    }
    for (std::size_t index = 0; index < column.size(); ++index) {
        const double value = real_at(&bytes[index * row_of(scalar).size], scalar);
        std::string& item = column[index];
        if (const auto bits = std::bit_cast<std::uint64_t>(value); item.empty()) {
            item = bits << 12 != 0 ? "nan" : bits >> 63 != 0 ? "-inf" : "inf";
        } else if (has_exponents) {
            if (item.find('e') - item.find('.') - 1 != places)
                item = real_digits(value, scalar, format, places);
            const std::size_t size = item.size() - item.find('e');
            item.insert(item.find('e') + 2, exponent_size - (std::min)(size, exponent_size), '0');
        } else {
            item.resize(item.find('.') + 1 + places_in(item));
            item.resize(item.find('.') + 1 + places, ' ');
        }
        item = text({item.starts_with('-') ? "" : plus, item});
    }
    return aligned_right(std::move(column));
}

/// Returns the texts of the numbers that lie one after another in `bytes`.
CLEAT_SETUP inline Column number_column(std::string_view bytes, Scalar scalar, std::size_t precision) {
    if (is_floating(scalar))
        return real_column(bytes, scalar, precision);
    Column column;
    for (std::size_t at = 0; at < bytes.size(); at += row_of(scalar).size)
        column.push_back(text({integer_at(&bytes[at], scalar)}));
    return aligned_right(std::move(column));
}

} // namespace cleat::inline CLEAT_ABI::detail
