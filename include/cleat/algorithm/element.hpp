/// \file
/// The elements and ranges that algorithms take.
#pragma once

#include <cleat/algorithm/numeric.hpp>
#include <cleat/memory/buffer.hpp>
#include <cleat/program/struct.hpp>

namespace cleat::inline CLEAT_ABI {

/// \cond
template <class T>
class Array;
/// \endcond

/// Holds functions that are called as `cleat::merge`. Argument-dependent lookup does not find them, so they never
/// compete with your own of the same name.
namespace named_only {}
using namespace named_only;

namespace detail {

template <class T>
concept ComplexNumber = std::floating_point<typename T::value_type> &&
                            sizeof(T) == 2 * sizeof(typename T::value_type) &&
                        sizeof(T) <= sizeof(double2) && requires(const T& value) {
    value.real();
    value.imag();
};

} // namespace detail

/// What snippets can see: a scalar, `bool`, a vector, a `std::complex` or a `CLEAT_STRUCT`.
template <class T>
concept AlgorithmElement = DeviceData<T> &&(type_of<T>.lanes != 0 || DeclaredStruct<T> || detail::ComplexNumber<T>);

/// A `Buffer`, a `Slice` or an `Array`, of any elements.
template <class R>
concept DataRange = DeviceRange<R> || std::same_as<R, Array<typename R::value_type>>;

/// One whose elements snippets can see.
template <class R>
concept AlgorithmRange = DataRange<R> && AlgorithmElement<typename R::value_type>;

/// One of scalars, which have an order of their own.
template <class R>
concept ScalarRange = DataRange<R> && detail::ScalarData<typename R::value_type>;

/// One of integers, as indices, offsets and counts are.
template <class R>
concept IntegerRange =
    ScalarRange<R> && std::integral<typename R::value_type> && !std::same_as<typename R::value_type, bool>;

/// One that holds the same type as the range `Other`.
template <class R, class Other>
concept RangeLike = DataRange<R> && SameDeviceType<typename Other::value_type, typename R::value_type>;

} // namespace cleat::inline CLEAT_ABI
