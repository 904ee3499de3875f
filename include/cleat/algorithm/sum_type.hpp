/// \file
/// The types in which reductions compute.
#pragma once

#include <cleat/algorithm/detail/element_type.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

constexpr bool is_wider(const ElementType& a, const ElementType& b) {
    if (a.is_complex != b.is_complex)
        return a.is_complex && (!b.is_real() || a.size >= 2 * b.size);
    return a.is_real() != b.is_real() ? a.is_real() : a.size > b.size || (b.is_bool && !a.is_bool);
}

} // namespace detail

/// The type `A` is wider than the type `B`, so that `reduce` computes in `A`. A complex type is wider than a real
/// type that its parts can hold, a floating-point type is wider than any integer, and otherwise the larger type is
/// wider. So an initial `0` does not truncate a sum of floats.
template <class A, class B>
concept WiderThan = detail::is_wider(detail::element_of<A>, detail::element_of<B>);

/// The type of a sum of `T` with no initial value. It is `float` for `half`, and a 64-bit integer for `bool` and for
/// integers of 8 or 16 bits, unsigned if they are. Vectors of these types widen likewise. Otherwise it is `T`.
/// Give only `T`: the other parameters follow from it.
template <class T, Scalar S = type_of<T>.scalar,
          class Lane =
              std::conditional_t<S == Scalar::f16, float,
                                 std::conditional_t<S == Scalar::i8 || S == Scalar::i16, std::int64_t, std::uint64_t>>>
using SumType = std::conditional_t<S == Scalar::f16 || (S != Scalar::none && S <= Scalar::u16),
                                   std::conditional_t<type_of<T>.lanes == 1, Lane, Vector<Lane, type_of<T>.lanes>>, T>;

/// The type of a `reduce` of `T` from an `Initial` value: the wider of the two, and `float` for `half` and an integer.
template <class T, class Initial>
using ReductionType = std::conditional_t<std::is_same_v<T, half> && std::is_integral_v<Initial>, float,
                                         std::conditional_t<WiderThan<Initial, T>, Initial, T>>;

/// The type of a `transform_reduce` over elements of the types `T`. It is `Initial`, except that an `int` becomes a
/// 64-bit integer if an input holds those, so that an initial `0` does not truncate them. It is signed if such an input
/// is.
template <class Initial, class... T>
using TransformReductionType =
    std::conditional_t<std::is_same_v<Initial, int> && ((std::is_integral_v<T> && sizeof(T) == 8) || ...),
                       std::conditional_t<((std::is_integral_v<T> && std::is_signed_v<T> && sizeof(T) == 8) || ...),
                                          std::int64_t, std::uint64_t>,
                       Initial>;

} // namespace cleat::inline CLEAT_ABI
