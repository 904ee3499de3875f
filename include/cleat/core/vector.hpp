/// \file
/// OpenCL C's vector types: `float4`, `int3` and the others.
#pragma once

#include <cleat/core/half.hpp>
#include <cleat/core/vector_types.hpp>

#include <iosfwd>

namespace cleat::inline CLEAT_ABI {

/// A vector with OpenCL C's size and alignment. Up to four lanes are named `x`, `y`, `z` and `w`.
///
/// Name a vector as OpenCL C does, such as `cleat::float4`. A name is `char`, `uchar`, `short`, `ushort`, `int`,
/// `uint`, `long`, `ulong`, `half`, `float` or `double`, followed by 2, 3, 4, 8 or 16. Only vectors of 8 and 16 lanes
/// have the array `s`.
///
/// \snippet core.cpp Vector
template <class T, std::size_t Lanes>
struct alignas(sizeof(T) * Lanes) Vector {
    static_assert(Lanes == 8 || Lanes == 16, "cleat: a vector has 2, 3, 4, 8 or 16 lanes");
    T s[Lanes]; ///< The lanes.

    /// Returns a vector with `value` in every lane. In contrast, `float3{value}` sets only the first lane.
    [[nodiscard]] static constexpr Vector all(T value) noexcept {
        Vector filled{};
        for (T& lane : filled.s)
            lane = value;
        return filled;
    }

    /// Returns a lane. The index is not checked.
    constexpr T& operator[](std::size_t lane) noexcept { return s[lane]; }
    /// Returns a lane. The index is not checked.
    constexpr const T& operator[](std::size_t lane) const noexcept { return s[lane]; }
};

/// \cond
template <class T>
struct alignas(sizeof(T) * 2) Vector<T, 2> {
    T x, y;
    [[nodiscard]] static constexpr Vector all(T value) noexcept { return {value, value}; }
    constexpr T& operator[](std::size_t lane) noexcept { return lane == 0 ? x : y; }
    constexpr const T& operator[](std::size_t lane) const noexcept { return lane == 0 ? x : y; }
};

template <class T>
struct alignas(sizeof(T) * 4) Vector<T, 3> {
    T x, y, z;
    [[nodiscard]] static constexpr Vector all(T value) noexcept { return {value, value, value}; }
    constexpr T& operator[](std::size_t lane) noexcept { return lane == 0 ? x : lane == 1 ? y : z; }
    constexpr const T& operator[](std::size_t lane) const noexcept { return lane == 0 ? x : lane == 1 ? y : z; }
};

template <class T>
struct alignas(sizeof(T) * 4) Vector<T, 4> {
    T x, y, z, w;
    [[nodiscard]] static constexpr Vector all(T value) noexcept { return {value, value, value, value}; }
    constexpr T& operator[](std::size_t lane) noexcept { return lane < 2 ? (lane == 0 ? x : y) : lane == 2 ? z : w; }
    constexpr const T& operator[](std::size_t lane) const noexcept {
        return lane < 2 ? (lane == 0 ? x : y) : lane == 2 ? z : w;
    }
};
/// \endcond

/// Whether two vectors are equal in every lane.
template <class T, std::size_t Lanes>
constexpr bool operator==(const Vector<T, Lanes>& a, const Vector<T, Lanes>& b) noexcept {
    for (std::size_t lane = 0; lane < Lanes; ++lane)
        if (a[lane] != b[lane])
            return false;
    return true;
}

/// Prints a vector's lanes, as in "(1, 2, 3)".
template <class Traits, class T, std::size_t Lanes>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const Vector<T, Lanes>& value) {
    for (std::size_t lane = 0; lane < Lanes; ++lane)
        out << (lane == 0 ? "(" : ", ") << +value[lane];
    return out << ')';
}

} // namespace cleat::inline CLEAT_ABI
