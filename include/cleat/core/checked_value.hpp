/// \file
/// A parameter type that checks the conversion of a number.
#pragma once

#include <cleat/core/detail/number.hpp>

namespace cleat::inline CLEAT_ABI {

/// A number of type `T` that was converted from another type without changing its meaning.
template <class T>
struct CheckedNumber {
    T value{}; ///< The converted number.

    /// Holds 0.
    CheckedNumber() = default;
    /// Converts `given`, and rounds it if `T` is a floating-point type. Throws an `Error` if `given` is out of the
    /// range of `T`, or if an integer would lose a fraction. A pointer or a string literal does not convert to `bool`.
    template <class U>
    requires(std::is_arithmetic_v<U> || (std::convertible_to<U, T> && !std::is_pointer_v<std::decay_t<U>>))
        CheckedNumber(const U& given)
        : value{detail::converted<T>(given, "take this value")} {}
    /// Returns the converted number.
    operator const T&() const noexcept { return value; }
};

/// A parameter that takes a value of type `T`. If `T` is a number, the parameter checks the conversion of a number of
/// another type. Pass the value itself: a caller need not name this type.
template <class T>
using CheckedValue = std::conditional_t<std::is_arithmetic_v<T> || std::is_same_v<T, half>, CheckedNumber<T>, T>;

} // namespace cleat::inline CLEAT_ABI
