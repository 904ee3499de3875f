/// \file
/// OpenCL C's mathematical functions, for expressions. Argument-dependent lookup finds them.
#pragma once

#include <cleat/expression/functions.hpp>

namespace cleat::inline CLEAT_ABI {

/// Operands that a mathematical function takes: real scalars, or floating-point vectors. One must be an `Expression`.
template <class A, class B = A>
concept RealOperands = NumberOperands<A, B> && !detail::ComplexNumber<CommonType<A, B>> &&
                       std::is_floating_point_v<detail::Lane<RealType<CommonType<A, B>>>>;

/// A `std::complex` of `float` or `double`.
template <class T>
concept ComplexElement = DeviceData<T> && detail::ComplexNumber<T>;

/// Returns the absolute values. The absolute value of a complex number is real.
///
/// \snippet expression.cpp maths
template <class T>
requires NumberOperands<Expression<T>, T>
[[nodiscard]] auto abs(const Expression<T>& x) {
    using Number = CommonType<T, T>;
    if constexpr (ComplexElement<T>)
        return detail::computed<typename T::value_type, T>("cabs", x);
    else if constexpr (detail::element_of<Number>.is_real())
        return detail::computed<Number>("fabs", x);
    else // OpenCL C's abs returns an unsigned type
        return detail::computed<Number>(std::is_signed_v<detail::Lane<Number>> ? "max($0, -$0)" : "$0", x);
}

/// Returns the real parts.
template <ComplexElement T>
[[nodiscard]] Expression<typename T::value_type> real(const Expression<T>& z) {
    return detail::computed<typename T::value_type, T>("$0.x", z);
}

/// Returns the imaginary parts.
template <ComplexElement T>
[[nodiscard]] Expression<typename T::value_type> imag(const Expression<T>& z) {
    return detail::computed<typename T::value_type, T>("$0.y", z);
}

/// Returns the angles, from -pi to pi.
template <ComplexElement T>
[[nodiscard]] Expression<typename T::value_type> arg(const Expression<T>& z) {
    return detail::computed<typename T::value_type, T>("carg", z);
}

/// Returns the squared magnitudes.
template <ComplexElement T>
[[nodiscard]] Expression<typename T::value_type> norm(const Expression<T>& z) {
    return detail::computed<typename T::value_type, T>("cnorm", z);
}

/// Returns the complex conjugates.
template <ComplexElement T>
[[nodiscard]] Expression<T> conj(const Expression<T>& z) {
    return detail::computed<T>("conj", z);
}

/// Returns the principal values of complex powers. One operand may be real.
template <class A, class B>
requires NumberOperands<A, B> && ComplexElement<CommonType<A, B>>
[[nodiscard]] Expression<CommonType<A, B>> pow(const A& a, const B& b) {
    return detail::computed<CommonType<A, B>>("cpow", a, b);
}

/// \cond
// The manual lists the following functions, which are those of OpenCL C.
#define CLEAT_UNARY(name)                                                                                              \
    template <class T>                                                                                                 \
    requires RealOperands<Expression<T>>                                                                               \
    [[nodiscard]] Expression<RealType<T>> name(const Expression<T>& x) {                                               \
        return detail::computed<RealType<T>>(#name, x);                                                                \
    }
#define CLEAT_COMPLEX(name)                                                                                            \
    template <ComplexElement T>                                                                                        \
    [[nodiscard]] Expression<T> name(const Expression<T>& z) {                                                         \
        return detail::computed<T>("c" #name, z);                                                                      \
    }
#define CLEAT_BINARY(name)                                                                                             \
    template <class A, class B>                                                                                        \
    requires RealOperands<A, B>                                                                                        \
    [[nodiscard]] Expression<RealType<CommonType<A, B>>> name(const A& a, const B& b) {                                \
        return detail::computed<RealType<CommonType<A, B>>>(#name, a, b);                                              \
    }
#define CLEAT_TERNARY(name)                                                                                            \
    template <class A, class B, class C, class T = detail::CommonOfThree<A, B, C>>                                     \
    requires WithExpression<A, B, C> && RealOperands<Expression<T>>                                                    \
    [[nodiscard]] Expression<RealType<T>> name(const A& a, const B& b, const C& c) {                                   \
        return detail::computed<RealType<T>>(#name, a, b, c);                                                          \
    }
#define CLEAT_WITH_INTEGER(name)                                                                                       \
    template <class A, class B, class T = RealType<ElementOf<A>>>                                                      \
    requires WithExpression<A, B> && std::is_floating_point_v<T> && std::is_integral_v<ElementOf<B>>                   \
    [[nodiscard]] Expression<T> name(const A& a, const B& n) {                                                         \
        return detail::expression_of<T>(                                                                               \
            detail::code_node(detail::element_of<T>, #name, {detail::node_as<T>(a), detail::node_as<cl_int>(n)}));     \
    }
#define CLEAT_CLASSIFYING(name, Result)                                                                                \
    template <ScalarData T>                                                                                            \
    [[nodiscard]] Expression<Result> name(const Expression<T>& x) {                                                    \
        return detail::computed<Result, RealType<T>>(#name, x);                                                        \
    }

namespace detail {

/// Host numbers take the type of the other operands, wherever they stand.
template <class A, class B, class C>
using CommonOfThree = std::conditional_t<DataRange<A> || DataRange<B>, CommonType<Buffer<CommonType<A, B>>, C>,
                                         CommonType<A, Buffer<CommonType<B, C>>>>;

} // namespace detail

// clang-format off
CLEAT_UNARY(acos) CLEAT_UNARY(acosh) CLEAT_UNARY(acospi) CLEAT_UNARY(asin) CLEAT_UNARY(asinh) CLEAT_UNARY(asinpi)
CLEAT_UNARY(atan) CLEAT_UNARY(atanh) CLEAT_UNARY(atanpi) CLEAT_UNARY(cbrt) CLEAT_UNARY(ceil) CLEAT_UNARY(cos)
CLEAT_UNARY(cosh) CLEAT_UNARY(cospi) CLEAT_UNARY(degrees) CLEAT_UNARY(erf) CLEAT_UNARY(erfc) CLEAT_UNARY(exp)
CLEAT_UNARY(exp10) CLEAT_UNARY(exp2) CLEAT_UNARY(expm1) CLEAT_UNARY(fabs) CLEAT_UNARY(floor) CLEAT_UNARY(lgamma)
CLEAT_UNARY(log) CLEAT_UNARY(log10) CLEAT_UNARY(log1p) CLEAT_UNARY(log2) CLEAT_UNARY(logb) CLEAT_UNARY(radians)
CLEAT_UNARY(rint) CLEAT_UNARY(round) CLEAT_UNARY(rsqrt) CLEAT_UNARY(sign) CLEAT_UNARY(sin) CLEAT_UNARY(sinh)
CLEAT_UNARY(sinpi) CLEAT_UNARY(sqrt) CLEAT_UNARY(tan) CLEAT_UNARY(tanh) CLEAT_UNARY(tanpi) CLEAT_UNARY(tgamma)
CLEAT_UNARY(trunc)
CLEAT_COMPLEX(cos) CLEAT_COMPLEX(exp) CLEAT_COMPLEX(log) CLEAT_COMPLEX(sin) CLEAT_COMPLEX(sqrt)
CLEAT_BINARY(atan2) CLEAT_BINARY(atan2pi) CLEAT_BINARY(copysign) CLEAT_BINARY(fdim) CLEAT_BINARY(fmax)
CLEAT_BINARY(fmin) CLEAT_BINARY(fmod) CLEAT_BINARY(hypot) CLEAT_BINARY(maxmag) CLEAT_BINARY(minmag)
CLEAT_BINARY(nextafter) CLEAT_BINARY(pow) CLEAT_BINARY(powr) CLEAT_BINARY(remainder) CLEAT_BINARY(step)
CLEAT_TERNARY(fma) CLEAT_TERNARY(mad) CLEAT_TERNARY(mix) CLEAT_TERNARY(smoothstep)
CLEAT_WITH_INTEGER(ldexp) CLEAT_WITH_INTEGER(pown) CLEAT_WITH_INTEGER(rootn)
CLEAT_CLASSIFYING(isfinite, bool) CLEAT_CLASSIFYING(isinf, bool) CLEAT_CLASSIFYING(isnan, bool)
CLEAT_CLASSIFYING(isnormal, bool) CLEAT_CLASSIFYING(signbit, bool) CLEAT_CLASSIFYING(ilogb, cl_int)
// clang-format on

#undef CLEAT_UNARY
#undef CLEAT_COMPLEX
#undef CLEAT_BINARY
#undef CLEAT_TERNARY
#undef CLEAT_WITH_INTEGER
#undef CLEAT_CLASSIFYING
/// \endcond

} // namespace cleat::inline CLEAT_ABI
