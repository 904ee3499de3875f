/// \file
/// Sizes and positions in one to three dimensions.
#pragma once

#include <cleat/core/detail/sizes.hpp>
#include <cleat/core/size.hpp>

namespace cleat::inline CLEAT_ABI {

/// An `Extent` or an `Offset`: one to three values of any integer type. The axes that are left out hold `Rest`.
template <std::size_t Rest>
class AxisValues {
public:
    /// Makes a size or position with no axes.
    constexpr AxisValues() = default;
    /// Makes a size or position on one axis, from an integer. Throws an `Error` if `x` is negative.
    template <IntegerValue T>
    constexpr AxisValues(T x) : AxisValues{Size{x}} {}
    /// Makes a size or position on one axis.
    constexpr AxisValues(Size x) : values_{x, Rest, Rest}, dimensions_{1} {}
    /// Makes a size or position on two axes.
    constexpr AxisValues(Size x, Size y) : values_{x, y, Rest}, dimensions_{2} {}
    /// Makes a size or position on three axes.
    constexpr AxisValues(Size x, Size y, Size z) : values_{x, y, z}, dimensions_{3} {}

    /// Returns how many axes were given.
    [[nodiscard]] constexpr std::size_t dimensions() const noexcept { return dimensions_; }
    /// Returns the value on axis 0, 1 or 2.
    constexpr std::size_t operator[](std::size_t axis) const noexcept { return values_[axis]; }
    /// Returns the values of all three axes.
    [[nodiscard]] constexpr const std::array<std::size_t, 3>& values() const noexcept { return values_; }

    /// Whether `a` and `b` have the same values on all three axes.
    friend constexpr bool operator==(const AxisValues& a, const AxisValues& b) noexcept {
        return a.values_ == b.values_;
    }

private:
    detail::Size3 values_{Rest, Rest, Rest};
    std::size_t dimensions_ = 0;
};

/// A size: `n`, `{width, height}` or `{width, height, depth}`. An axis that is left out is 1.
using Extent = AxisValues<1>;

/// A position: `x`, `{x, y}` or `{x, y, z}`. An axis that is left out is 0.
using Offset = AxisValues<0>;

} // namespace cleat::inline CLEAT_ABI
