/// \file
/// The types that can go to a device.
#pragma once

#include <cleat/core/config.hpp>

#include <type_traits>

namespace cleat::inline CLEAT_ABI {

/// The library's record of a `CLEAT_STRUCT`. The type is opaque: its members are no part of the interface.
struct StructInfo;

namespace detail {

/// Lets argument-dependent lookup find the function that `CLEAT_STRUCT` declares. The second template argument makes
/// the lookup search the global namespace too.
template <class T, class = cl_platform_id>
struct StructTag {};

template <class T>
const StructInfo& struct_of() {
    return cleat_describe_struct(StructTag<T>{});
}

} // namespace detail

/// OpenCL C's scalar types. `none` stands for a struct, or a type that is not known.
enum class Scalar : unsigned char { none, i8, u8, i16, u16, i32, u32, i64, u64, f16, f32, f64 };

/// A scalar, a vector or a struct, as a device sees it.
struct TypeInfo {
    Scalar scalar = Scalar::none; ///< The type of each lane.
    unsigned char lanes = 0;      ///< The number of lanes: 1 for a scalar, 0 for a struct.
    /// Whether the type is a `cl_*` vector, for which 3 and 4 lanes are the same C++ type.
    bool khronos = false;
    std::size_t size = 0;                      ///< The size in bytes; 0 if it is not known.
    const StructInfo& (*declared)() = nullptr; ///< Returns the library's record of a `CLEAT_STRUCT`.
    /// The type of the numbers in an array, a `std::complex` or a pixel. For a type that resembles a scalar, such as
    /// `std::byte` or a kernel's `bool`, `size_t` or enum, it is that scalar.
    Scalar made_of = Scalar::none;
    bool is_pixel = false; ///< Whether the type is a pixel, which matches any type of its size, such as a `uint`.
};

/// A type whose bytes mean the same on a device: it is trivially copyable, and is not a pointer.
template <class T>
concept DeviceData =
    std::is_trivially_copyable_v<T> && std::is_same_v<T, std::remove_cv_t<T>> && !std::is_pointer_v<T> &&
    !std::is_member_pointer_v<T> && !std::is_null_pointer_v<T> && !std::is_array_v<T> &&
    !std::is_same_v<T, long double>;

/// A vector type of Khronos's headers, such as `cl_float4`.
template <class T>
concept KhronosVector = std::is_union_v<T> && std::is_array_v<decltype(T::s)> && requires(T value) {
    value.s[0] + 1;
    requires sizeof(T) == sizeof(T::s);
};

} // namespace cleat::inline CLEAT_ABI
