/// \file
/// Sizes that take any integer type.
#pragma once

#include <cleat/core/error.hpp>

#include <array>
#include <cstdint>

namespace cleat::inline CLEAT_ABI {
namespace detail {

template <class T>
concept Integer = std::integral<T> && !std::same_as<T, bool>;

} // namespace detail

/// A count or an offset, made from any integer type. A negative value throws.
class Size {
public:
    constexpr Size() = default;

    /// Throws for a negative value.
    template <detail::Integer T>
    constexpr Size(T value) : value_{static_cast<std::size_t>(+value)} {
        if constexpr (std::is_signed_v<T>)
            if (value < 0) [[unlikely]]
                detail::fail(CL_INVALID_VALUE, {"a size or offset cannot be negative: got ", value});
        if constexpr (sizeof(T) > sizeof(std::size_t))
            if (static_cast<T>(value_) != value)
                detail::fail(CL_INVALID_VALUE, {"the size ", value, " does not fit this system's size_t"});
    }

    /// The value.
    constexpr operator std::size_t() const noexcept { return value_; }

private:
    std::size_t value_ = 0;
};

namespace detail {

using Size3 = std::array<std::size_t, 3>;

constexpr std::size_t smaller(std::size_t a, std::size_t b) { return a < b ? a : b; }

/// The product, or SIZE_MAX where it would overflow, which is over every limit.
constexpr std::size_t saturating_multiply(std::size_t a, std::size_t b) noexcept {
    return b != 0 && a > SIZE_MAX / b ? SIZE_MAX : a * b;
}

constexpr std::size_t saturating_add(std::size_t a, std::size_t b) noexcept {
    return a > SIZE_MAX - b ? SIZE_MAX : a + b;
}

constexpr std::size_t volume(const Size3& size) noexcept {
    return saturating_multiply(saturating_multiply(size[0], size[1]), size[2]);
}

/// Whether `count` items from `offset` lie within `size`.
constexpr bool fits(std::size_t offset, std::size_t count, std::size_t size) noexcept {
    return offset <= size && count <= size - offset;
}

/// Such as "32x64".
CLEAT_COLD inline std::string size_text(const Size3& size, std::size_t dimensions) {
    std::string out;
    for (std::size_t axis = 0; axis < dimensions; ++axis)
        append(out, {axis == 0 ? "" : "x", size[axis]});
    return out;
}

} // namespace detail
} // namespace cleat::inline CLEAT_ABI
