/// \file
/// The values that can be written into a source.
#pragma once

#include <cleat/core/type_info.hpp>

namespace cleat::inline CLEAT_ABI {

/// A type whose values can be written into OpenCL C source: a number, an enum, or a vector of numbers.
template <class T>
concept LiteralValue = DeviceData<T> &&(type_of<T>.scalar != Scalar::none);

} // namespace cleat::inline CLEAT_ABI
