/// \file
/// Converts a scalar to another scalar type, if the conversion keeps its meaning.
#pragma once

#include <cleat/core/detail/fail.hpp>
#include <cleat/core/type_info.hpp>

#include <cstring>

namespace cleat::inline CLEAT_ABI::detail {

/// The exact value of a scalar of any type.
struct Number {
    Scalar scalar = Scalar::none;
    bool negative = false;     ///< Set only for an integer.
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

/// Writes `number` to `out` as type `to`, rounding if needed. Returns false if the value is out of range, or if a
/// floating-point value would become an integer.
bool convert(const Number& number, Scalar to, ScalarBytes& out);

/// Returns the reason why `convert` returned false. With `may_be_integer`, a floating-point value was refused only for
/// its range.
std::string explain_refusal(const Number& number, Scalar to, bool may_be_integer = false);

/// Calls `convert`, and throws "cannot ACTION: reason" if it fails. With `whole_reals`, a floating-point value that is
/// a whole number may become an integer.
void convert_or_fail(Number number, Scalar to, ScalarBytes& out, const char* action, bool whole_reals);

/// Converts `value` to `T`. If both types are numbers, the rules of `convert_or_fail` apply.
template <class T, class U>
T converted(const U& value, const char* action, bool whole_reals = true) {
    if constexpr (ScalarData<T> && ScalarData<U> && !std::is_same_v<T, U> && !std::is_same_v<T, bool>) {
        ScalarBytes bytes;
        convert_or_fail(Number::of(value), type_of<T>.scalar, bytes, action, whole_reals);
        T result;
        std::memcpy(static_cast<void*>(&result), bytes, sizeof result);
        return result;
    } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool> && !std::is_class_v<U> &&
                         !std::is_union_v<U> && !std::is_enum_v<U> && !ScalarData<U>) {
        // `U` is a type that OpenCL C lacks, such as __int128.
        const auto real = static_cast<double>(value);
        if (real < 0 && real >= -0x1p63 && static_cast<U>(static_cast<std::int64_t>(value)) == value)
            return converted<T>(static_cast<std::int64_t>(value), action);
        if (real >= 0 && value <= static_cast<U>(UINT64_MAX) &&
            static_cast<U>(static_cast<std::uint64_t>(value)) == value)
            return converted<T>(static_cast<std::uint64_t>(value), action);
        fail(CL_INVALID_VALUE, {"cannot ", action, ": it is no integer of 64 bits"});
    } else {
        return static_cast<T>(value);
    }
}

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/number.ipp>
#endif
