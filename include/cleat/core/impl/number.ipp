#pragma once

#include <cleat/core/detail/number.hpp>

#include <cmath>
#include <cstdlib>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Piece Number::piece() const {
    if (is_floating(scalar))
        return real;
    return negative ? Piece{static_cast<std::int64_t>(integer)} : Piece{integer};
}

template <class T>
bool store(ScalarBytes& out, T value) {
    std::memcpy(out, &value, sizeof value);
    return true;
}

CLEAT_INLINE bool convert(const Number& number, Scalar to, ScalarBytes& out) {
    if (is_floating(to)) {
        const double magnitude = std::abs(number.real);
        const auto overflows = [&](double rounds_to_infinity) {
            return magnitude >= rounds_to_infinity && magnitude <= 0x1.fffffffffffffp1023;
        };
        if (to == Scalar::f64)
            return store(out, number.real);
        if (to == Scalar::f32)
            return !overflows(0x1.ffffffp127) && store(out, static_cast<float>(number.real));
        if (number.scalar == Scalar::u16) // cl_half is cl_ushort
            return store(out, static_cast<std::uint16_t>(number.integer));
        return !overflows(65520) && store(out, half{number.real});
    }
    if (is_floating(number.scalar))
        return false;
    const std::size_t size = row_of(to).size;
    const bool has_sign = static_cast<int>(to) % 2 == 1;
    const std::uint64_t highest = ~std::uint64_t{0} >> (64 - 8 * size + (has_sign ? 1 : 0));
    if (number.negative ? !has_sign || ~number.integer > highest : number.integer > highest)
        return false;
    return size == 1   ? store(out, static_cast<std::uint8_t>(number.integer))
           : size == 2 ? store(out, static_cast<std::uint16_t>(number.integer))
           : size == 4 ? store(out, static_cast<std::uint32_t>(number.integer))
                       : store(out, number.integer);
}

CLEAT_INLINE void convert_or_fail(Number number, Scalar to, ScalarBytes& out, const char* action, bool whole_reals) {
    const Number given = number;
    const bool is_whole =
        whole_reals && is_floating(number.scalar) && !is_floating(to) && number.real == std::floor(number.real);
    if (is_whole && number.real >= -0x1p63 && number.real < 0x1p64)
        number = number.real < 0 ? Number::of(static_cast<std::int64_t>(number.real))
                                 : Number::of(static_cast<std::uint64_t>(number.real));
    if (!convert(number, to, out))
        fail(CL_INVALID_VALUE, {"cannot ", action, ": ", explain_refusal(given, to, is_whole)});
}

CLEAT_INLINE std::string explain_refusal(const Number& number, Scalar to, bool may_be_integer) {
    const bool is_wrong_kind = is_floating(number.scalar) && !is_floating(to) && !may_be_integer;
    return text({"the ", row_of(number.scalar).name, " ", number.piece(),
                 is_wrong_kind ? " is a floating-point value, not of type " : " is out of range for ",
                 row_of(to).name});
}

} // namespace cleat::inline CLEAT_ABI::detail
