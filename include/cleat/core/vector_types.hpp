/// \file
/// The names of the vector types, from `char2` to `double16`.
#pragma once

#include <cleat/core/detail/abi.hpp>

#include <cstddef>
#include <cstdint>

namespace cleat::inline CLEAT_ABI {

class half;

template <class T, std::size_t Lanes>
struct Vector;

/// \cond
#define CLEAT_VECTORS(name, T)                                                                                         \
    using name##2 = Vector<T, 2>;                                                                                      \
    using name##3 = Vector<T, 3>;                                                                                      \
    using name##4 = Vector<T, 4>;                                                                                      \
    using name##8 = Vector<T, 8>;                                                                                      \
    using name##16 = Vector<T, 16>;
CLEAT_VECTORS(char, std::int8_t)
CLEAT_VECTORS(uchar, std::uint8_t)
CLEAT_VECTORS(short, std::int16_t)
CLEAT_VECTORS(ushort, std::uint16_t)
CLEAT_VECTORS(int, std::int32_t)
CLEAT_VECTORS(uint, std::uint32_t)
CLEAT_VECTORS(long, std::int64_t)
CLEAT_VECTORS(ulong, std::uint64_t)
CLEAT_VECTORS(half, half)
CLEAT_VECTORS(float, float)
CLEAT_VECTORS(double, double)
#undef CLEAT_VECTORS
/// \endcond

} // namespace cleat::inline CLEAT_ABI
