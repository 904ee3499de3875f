/// \file
/// Concepts for buffers of plain numbers, which every algorithm that computes takes.
#pragma once

#include <cleat/memory/buffer_commands.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

template <class T>
constexpr bool is_numeric() {
    constexpr TypeInfo type = type_of<T>;
    return !std::is_same_v<T, bool> && type.lanes != 0 && type.size <= 32 &&
           (type.scalar != Scalar::f16 || type.lanes == 1);
}

} // namespace detail

/// Any scalar of OpenCL C, or a vector of up to 32 bytes whose lanes are not `half`.
template <class T>
concept Numeric = DeviceData<T> && detail::is_numeric<T>();

/// A `Buffer` or a `Slice` of such elements.
template <class R>
concept NumericRange = DeviceRange<R> && Numeric<typename R::value_type>;

/// A `Buffer` or a `Slice` of scalars.
template <class R>
concept KeyRange = NumericRange<R> &&(type_of<typename R::value_type>.lanes == 1);

} // namespace cleat::inline CLEAT_ABI
