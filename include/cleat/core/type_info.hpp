/// \file
/// What a C++ type is in OpenCL C.
#pragma once

#include <cleat/core/detail/describe_type.hpp>
#include <cleat/core/detail/text.hpp>

namespace cleat::inline CLEAT_ABI {

/// Describes `T` as a device sees it.
template <DeviceData T>
inline constexpr TypeInfo type_of = detail::describe_type<T>();

/// A type that is a single number on a device: an integer, `bool`, an enum, `half`, `float` or `double`.
template <class T>
concept ScalarData = DeviceData<T> &&(type_of<T>.lanes == 1);

/// Returns the OpenCL C name of a scalar or vector type, such as "float4". For other types it returns a description,
/// such as "12-byte struct".
CLEAT_SETUP inline std::string type_name(const TypeInfo& type) {
    if (type.scalar == Scalar::none)
        return detail::text(
            {type.size, "-byte struct", type.made_of != Scalar::none ? " of " : "", detail::row_of(type.made_of).name});
    return detail::text({detail::row_of(type.scalar).name, type.lanes > 1 ? detail::Piece{type.lanes} : ""});
}

/// `U` is `T`, or another spelling of the same OpenCL C type, such as `cl_float4` for `cleat::float4`.
template <class U, class T>
concept SameDeviceType = std::is_same_v<U, T> ||
    (DeviceData<U> && !std::is_same_v<T, bool> && detail::describe_type<T>().scalar != Scalar::none &&
     detail::same_type(detail::describe_type<U>(), detail::describe_type<T>()));

} // namespace cleat::inline CLEAT_ABI
