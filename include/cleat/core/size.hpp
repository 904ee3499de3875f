/// \file
/// A size that accepts any integer type.
#pragma once

#include <cleat/core/detail/fail.hpp>

namespace cleat::inline CLEAT_ABI {

/// Any integer type but `bool`.
template <class T>
concept IntegerValue = std::integral<T> && !std::same_as<T, bool>;

/// A count or an offset, made from any integer type. A negative value throws.
class Size {
public:
    /// Holds 0.
    constexpr Size() = default;

    /// Converts an integer. Throws an `Error` if `value` is negative, or does not fit a `size_t`.
    template <IntegerValue T>
    constexpr Size(T value) : value_{static_cast<std::size_t>(+value)} {
        if constexpr (std::is_signed_v<T>)
            if (value < 0) [[unlikely]]
                detail::fail(CL_INVALID_VALUE, {"a size or offset cannot be negative: got ", value});
        if constexpr (sizeof(T) > sizeof(std::size_t))
            if (static_cast<T>(value_) != value)
                detail::fail(CL_INVALID_VALUE,
                             {"the size ", static_cast<double>(value), " does not fit this system's size_t"});
    }

    /// Returns the value.
    constexpr operator std::size_t() const noexcept { return value_; }

private:
    std::size_t value_ = 0;
};

} // namespace cleat::inline CLEAT_ABI
