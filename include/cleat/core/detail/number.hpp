/// \file
/// Converts a scalar to another scalar type, where no meaning is lost.
#pragma once

#include <cleat/core/detail/text.hpp>
#include <cleat/core/type_info.hpp>

namespace cleat::inline CLEAT_ABI::detail {

template <class T>
concept ScalarData = DeviceData<T> && type_of<T>
.lanes == 1;

/// Any scalar's exact value.
struct Number {
    Scalar scalar = Scalar::none;
    bool negative = false;     ///< Of an integer.
    std::uint64_t integer = 0; ///< In two's complement.
    double real = 0;

    template <ScalarData T>
    static constexpr Number of(T value) {
        if constexpr (std::is_enum_v<T>)
            return of(static_cast<std::underlying_type_t<T>>(value));
        else if constexpr (std::is_signed_v<T> && std::is_integral_v<T>)
            return {type_of<T>.scalar, value < 0, static_cast<std::uint64_t>(+value), static_cast<double>(value)};
        else if constexpr (std::is_integral_v<T>)
            return {type_of<T>.scalar, false, value, static_cast<double>(value)};
        else
            return {.scalar = type_of<T>.scalar, .real = static_cast<double>(value)};
    }

    [[nodiscard]] Piece piece() const;
};

using ScalarBytes = unsigned char[8];

/// False for a value out of range, or a floating-point value for an integer. Rounding is no loss of meaning.
bool convert(const Number& number, Scalar to, ScalarBytes& out);

/// Why `convert` gave false.
std::string explain_refusal(const Number& number, Scalar to);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/number.ipp>
#endif
