/// \file
/// Arithmetic on sizes that cannot overflow.
#pragma once

#include <cleat/core/detail/text.hpp>

#include <array>

namespace cleat::inline CLEAT_ABI::detail {

using Size3 = std::array<std::size_t, 3>;

/// Returns the product, or SIZE_MAX if it would overflow. SIZE_MAX is above every limit of a device.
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

/// Formats the first `dimensions` axes, as in "32x64".
CLEAT_SETUP inline std::string size_text(const Size3& size, std::size_t dimensions) {
    std::string out;
    for (std::size_t axis = 0; axis < dimensions; ++axis)
        append(out, {axis == 0 ? "" : "x", size[axis]});
    return out;
}

/// The byte offsets from `begin` up to, but not including, `end`.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const noexcept { return end - begin; }
};

} // namespace cleat::inline CLEAT_ABI::detail
