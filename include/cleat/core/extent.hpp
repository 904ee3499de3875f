/// \file
/// Sizes and positions in one to three dimensions.
#pragma once

#include <cleat/core/detail/sizes.hpp>
#include <cleat/core/size.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// One to three values, given in any integer type. The axes that are left out hold `Rest`.
template <std::size_t Rest>
class Axes {
public:
    /// Has no axes.
    constexpr Axes() = default;
    /// Has one axis, given as an integer. Throws an `Error` if `x` is negative.
    template <Integer T>
    constexpr Axes(T x) : Axes{Size{x}} {}
    /// Has one axis.
    constexpr Axes(Size x) : values_{x, Rest, Rest}, dimensions_{1} {}
    /// Has two axes.
    constexpr Axes(Size x, Size y) : values_{x, y, Rest}, dimensions_{2} {}
    /// Has three axes.
    constexpr Axes(Size x, Size y, Size z) : values_{x, y, z}, dimensions_{3} {}

    /// Returns how many axes were given.
    [[nodiscard]] constexpr std::size_t dimensions() const noexcept { return dimensions_; }
    /// Returns the value on axis 0, 1 or 2.
    constexpr std::size_t operator[](std::size_t axis) const noexcept { return values_[axis]; }
    /// Returns the values of all three axes.
    [[nodiscard]] constexpr const std::array<std::size_t, 3>& values() const noexcept { return values_; }

    /// Compares the values.
    friend constexpr bool operator==(const Axes& a, const Axes& b) noexcept { return a.values_ == b.values_; }

private:
    Size3 values_{Rest, Rest, Rest};
    std::size_t dimensions_ = 0;
};

} // namespace detail

/// A size: `n`, `{width, height}` or `{width, height, depth}`. An axis that is left out is 1.
using Extent = detail::Axes<1>;

/// A position: `x`, `{x, y}` or `{x, y, z}`. An axis that is left out is 0.
using Offset = detail::Axes<0>;

} // namespace cleat::inline CLEAT_ABI
