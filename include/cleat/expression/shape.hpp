/// \file
/// The extents of an expression's axes, and the part of one axis.
#pragma once

#include <cleat/core/detail/sizes.hpp>
#include <cleat/core/size.hpp>

#include <algorithm>
#include <iosfwd>
#include <optional>
#include <span>

namespace cleat::inline CLEAT_ABI {

/// The number of elements along each of up to six axes. Elements are in row-major order, so the last axis varies
/// fastest. A shape of no axes has one element.
class Shape {
public:
    static constexpr std::size_t max_rank = 6; ///< The largest number of axes.

    /// Makes a shape of no axes.
    Shape() = default;
    /// Makes a shape of one axis. Throws if `count` is negative.
    template <IntegerValue T>
    Shape(T count) {
        push_back(Size{count});
    }
    /// Makes a shape such as `{rows, columns}`. Throws for more than six axes, or if the number of elements overflows.
    Shape(std::initializer_list<Size> extents) {
        for (const Size extent : extents)
            push_back(extent);
    }
    /// Makes a shape from extents that are known only at run time. Throws for more than six axes, or if the number of
    /// elements overflows.
    explicit Shape(std::span<const std::size_t> extents) {
        for (const std::size_t extent : extents)
            push_back(extent);
    }

    /// Adds an axis after the last. Throws if there are six axes already, or if the number of elements overflows.
    void push_back(std::size_t extent);

    /// The number of axes.
    [[nodiscard]] std::size_t size() const noexcept { return rank_; }
    /// The number of elements, which is the product of the extents.
    [[nodiscard]] std::size_t count() const noexcept { return count_; }
    /// Returns the extent of an axis. Throws if there is no such axis.
    [[nodiscard]] std::size_t operator[](Size axis) const {
        if (axis >= rank_) [[unlikely]]
            fail_axis(axis);
        return extents_[axis];
    }
    /// The first extent.
    [[nodiscard]] const std::size_t* begin() const noexcept { return extents_.data(); }
    /// The end of the extents.
    [[nodiscard]] const std::size_t* end() const noexcept { return extents_.data() + rank_; }

    /// Returns the shape as it is written in code, such as "{3, 4}".
    [[nodiscard]] std::string to_string() const;

    /// Whether two shapes have the same extents.
    friend bool operator==(const Shape& a, const Shape& b) noexcept {
        return a.rank_ == b.rank_ && a.count_ == b.count_ && (a.rank_ <= 1 || a.extents_ == b.extents_);
    }

    /// Prints the shape as `to_string` does.
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const Shape& shape) {
        return out << shape.to_string().c_str();
    }

private:
    [[noreturn]] CLEAT_COLD void fail_axis(std::size_t axis) const {
        detail::fail(CL_INVALID_VALUE, {"the shape ", to_string(), " has no axis ", axis});
    }

    std::array<std::size_t, max_rank> extents_{};
    std::size_t rank_ = 0, count_ = 1;
};

/// The positions that `Expression::slice` takes along one axis: `first`, `first + step` and so on.
struct AxisSlice {
    Size axis{}; ///< The axis to cut.
    /// The first position. By default it is the axis's first position, or its last if `step` is negative.
    std::optional<Size> first{};
    std::optional<Size> count{}; ///< The number of positions. By default it is as many as the axis has.
    std::ptrdiff_t step = 1;     ///< The distance from one position to the next. It may be negative, but not 0.
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/expression/impl/shape.ipp>
#endif
