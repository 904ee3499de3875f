/// \file
/// OpenCL C's 16-bit floating-point type.
#pragma once

#include <cleat/core/config.hpp>

#include <bit>
#include <cstdint>

namespace cleat::inline CLEAT_ABI {

/// An IEEE 754 binary16 number, for storage only. Do arithmetic on it in `float`.
///
/// \snippet core.cpp half
class half {
public:
    /// Leaves the number uninitialised. `half{}` is 0.
    half() = default;

    /// Rounds `value` to the nearest `half`, with ties to even. A value above 65504 may become an infinity.
    constexpr explicit half(double value) noexcept {
        const auto wide = std::bit_cast<std::uint64_t>(value);
        const int exponent = static_cast<int>(wide >> 52 & 0x7ff) - 1023;
        const std::uint64_t fraction = wide & ((std::uint64_t{1} << 52) - 1);
        std::uint64_t result = 0;
        if (exponent > 15) {
            result = exponent == 1024 && fraction != 0 ? 0x7e00 : 0x7c00;
        } else if (exponent >= -25) {
            const int dropped = exponent >= -14 ? 42 : 28 - exponent;
            const std::uint64_t significand = fraction | std::uint64_t{1} << 52;
            const std::uint64_t nudge = (std::uint64_t{1} << (dropped - 1)) - 1 + (significand >> dropped & 1);
            // The leading 1 bit, and any carry from rounding, are added into the exponent field.
            result = (significand + nudge) >> dropped;
            if (exponent >= -14)
                result += static_cast<std::uint64_t>(exponent + 14) << 10;
        }
        bits_ = static_cast<std::uint16_t>(result | (wide >> 48 & 0x8000));
    }

    /// Returns the number that has this bit pattern, which is what a `cl_half` holds.
    [[nodiscard]] static constexpr half from_bits(std::uint16_t bits) noexcept { return std::bit_cast<half>(bits); }

    /// Returns the bit pattern.
    [[nodiscard]] constexpr std::uint16_t bits() const noexcept { return bits_; }

    /// Converts to `float`, which is exact.
    constexpr operator float() const noexcept {
        const std::uint32_t exponent = bits_ >> 10 & 0x1fU;
        const std::uint32_t fraction = bits_ & 0x3ffU;
        const float magnitude =
            exponent == 0 ? static_cast<float>(fraction) * 0x1p-24F
                          : std::bit_cast<float>((exponent == 31 ? 255 : exponent + 112) << 23 | fraction << 13);
        return (bits_ & 0x8000) != 0 ? -magnitude : magnitude;
    }

private:
    std::uint16_t bits_;
};

} // namespace cleat::inline CLEAT_ABI
