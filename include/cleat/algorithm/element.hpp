/// \file
/// The elements and ranges that algorithms take.
#pragma once

#include <cleat/memory/buffer.hpp>
#include <cleat/program/struct.hpp>

namespace cleat::inline CLEAT_ABI {

/// \cond
template <class T>
class Array;
template <class T>
class Expression;
/// \endcond

namespace detail {

template <class T>
concept ComplexNumber = std::floating_point<typename T::value_type> &&
                            sizeof(T) == 2 * sizeof(typename T::value_type) &&
                        sizeof(T) <= sizeof(double2) && requires(const T& value) {
    value.real();
    value.imag();
};

} // namespace detail

/// An element type that snippets can use: a scalar, `bool`, a vector, a `std::complex` or a `CLEAT_STRUCT`.
template <class T>
concept AlgorithmElement = DeviceData<T> &&(type_of<T>.lanes != 0 || DeclaredStruct<T> || detail::ComplexNumber<T>);

/// A `Buffer`, a `Slice` or an `Array`, with any element type.
template <class R>
concept StoredRange = DeviceRange<R> || std::same_as<R, Array<typename R::value_type>>;

/// A `StoredRange` or an `Expression`. An algorithm throws if it is to write an expression that is not a window.
template <class R>
concept DataRange = StoredRange<R> || std::same_as<R, Expression<typename R::value_type>>;

/// A `DataRange` whose elements snippets can use.
template <class R>
concept AlgorithmRange = DataRange<R> && AlgorithmElement<typename R::value_type>;

/// A `DataRange` of scalars, which can be ordered without a comparison snippet.
template <class R>
concept ScalarRange = DataRange<R> && ScalarData<typename R::value_type>;

/// A `DataRange` of integers, such as indices, offsets or counts.
template <class R>
concept IntegerRange =
    ScalarRange<R> && std::integral<typename R::value_type> && !std::same_as<typename R::value_type, bool>;

/// A `DataRange` of `half`, `float` or `double`.
template <class R>
concept RealRange = ScalarRange<R> && detail::is_floating(type_of<typename R::value_type>.scalar);

/// A `DataRange` whose elements have the same type on the device as the elements of the range `Other`.
template <class R, class Other>
concept RangeLike = DataRange<R> && SameDeviceType<typename Other::value_type, typename R::value_type>;

} // namespace cleat::inline CLEAT_ABI
