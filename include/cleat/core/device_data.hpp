/// \file
/// The types that can go to a device.
#pragma once

#include <cleat/core/config.hpp>

#include <type_traits>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct StructInfo;

/// Finds what `CLEAT_STRUCT` declares. The second argument makes lookup search the global namespace too.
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
    Scalar scalar = Scalar::none;                      ///< The type of each lane.
    unsigned char lanes = 0;                           ///< 1 for a scalar, 0 for a struct.
    bool khronos = false;                              ///< A `cl_*` vector, whose 3- and 4-lane types are one C++ type.
    std::size_t size = 0;                              ///< In bytes; 0 when it is not known.
    const detail::StructInfo& (*declared)() = nullptr; ///< The library's own record of a `CLEAT_STRUCT`.
    /// For an array, a `std::complex` or a pixel, the type of its numbers. For a type that is like a scalar, such as
    /// `std::byte` or a kernel's `bool`, `size_t` or enum, that scalar.
    Scalar made_of = Scalar::none;
    bool is_pixel = false; ///< It also suits whatever has its size, such as a packed `uint`.
};

/// A type whose bytes mean the same on a device: plain data that is no pointer.
template <class T>
concept DeviceData =
    std::is_trivially_copyable_v<T> && std::is_same_v<T, std::remove_cv_t<T>> && !std::is_pointer_v<T> &&
    !std::is_member_pointer_v<T> && !std::is_null_pointer_v<T> && !std::is_array_v<T> &&
    !std::is_same_v<T, long double>;

} // namespace cleat::inline CLEAT_ABI
