/// \file
/// The functions that convert elements, choose between them, or run OpenCL C on them.
#pragma once

#include <cleat/expression/types.hpp>

namespace cleat::inline CLEAT_ABI {

/// Returns the elements converted to `T`, as `static_cast` converts them. A scalar becomes every lane of a vector, or
/// the real part of a complex number.
///
/// \snippet expression.cpp cast
template <AlgorithmElement T, AlgorithmRange R>
requires ConvertsTo<typename R::value_type, T>
[[nodiscard]] Expression<T> cast(const R& elements) {
    // Even a cast to the same type is computed, so that it is never a window.
    if constexpr (std::is_same_v<T, typename R::value_type>)
        return detail::computed<T>("$0", elements);
    else
        return detail::expression_of<T>(detail::node_as<T>(elements));
}

/// Returns `if_true` where `condition` is not 0, and `if_false` elsewhere. For each element, only the side that is
/// taken is evaluated. Throws if the shapes do not broadcast, or if a number on the host does not fit the `ChosenType`.
///
/// \snippet expression.cpp where
template <ScalarRange Condition, ExpressionOperand A, ExpressionOperand B, AlgorithmElement T = ChosenType<A, B>>
[[nodiscard]] Expression<T> where(const Condition& condition, const A& if_true, const B& if_false) {
    return detail::expression_of<T>(
        detail::choice_node(detail::range_node(condition), detail::node_as<T>(if_true), detail::node_as<T>(if_false)));
}

/// Two operands of which one is the lesser: scalars or vectors of a `ChosenType` that holds the values of both. One
/// must be an `Expression`.
template <class A, class B>
concept OrderedOperands = NumberOperands<A, B> && !detail::ComplexNumber<CommonType<A, B>> &&
                          !(std::is_unsigned_v<ChosenType<A, B>> && ((DataRange<A> && std::is_signed_v<ElementOf<A>>) ||
                                                                     (DataRange<B> && std::is_signed_v<ElementOf<B>>)));

/// Returns the lesser of each two elements. It ignores a NaN, as `std::fmin` does. Throws as `where` does.
///
/// \snippet expression.cpp minimum
template <class A, class B>
requires OrderedOperands<A, B>
[[nodiscard]] Expression<ChosenType<A, B>> minimum(const A& a, const B& b) {
    using T = ChosenType<A, B>;
    return detail::computed<T>(detail::element_of<T>.is_real() ? "fmin"
                               : std::is_same_v<T, bool>       ? "$0 && $1"
                                                               : "min",
                               a, b);
}

/// Returns the greater of each two elements. It ignores a NaN, as `std::fmax` does. Throws as `where` does.
template <class A, class B>
requires OrderedOperands<A, B>
[[nodiscard]] Expression<ChosenType<A, B>> maximum(const A& a, const B& b) {
    using T = ChosenType<A, B>;
    return detail::computed<T>(detail::element_of<T>.is_real() ? "fmax"
                               : std::is_same_v<T, bool>       ? "$0 || $1"
                                                               : "max",
                               a, b);
}

/// Returns `minimum(maximum(x, low), high)`.
template <class T, class Low, class High>
requires OrderedOperands<Expression<T>, Low> && OrderedOperands<Expression<ChosenType<Expression<T>, Low>>, High>
[[nodiscard]] auto clamp(const Expression<T>& x, const Low& low, const High& high) {
    return cleat::minimum(cleat::maximum(x, low), high);
}

/// Returns the values of `function`, a snippet of OpenCL C. The snippet sees the elements of one, two or three operands
/// as `x`, `y` and `z`, and the row-major index as `i`. Throws if the shapes do not broadcast. If the snippet does not
/// compile, the algorithm that reads the expression throws a `BuildError`.
///
/// \snippet expression.cpp apply
template <AlgorithmElement T, ExpressionOperand... Operands>
requires(sizeof...(Operands) >= 1 && sizeof...(Operands) <= 3)
    [[nodiscard]] Expression<T> apply(const Snippet& function, const Operands&... operands) {
    return detail::expression_of<T>(detail::snippet_node(detail::element_of<T>, function,
                                                         {detail::operand_node<ElementOf<Operands>>(operands)...}));
}

/// Returns the values of `function`, which is OpenCL C over `x`, `y`, `z` and `i`.
template <AlgorithmElement T, ExpressionOperand... Operands>
requires(sizeof...(Operands) >= 1 && sizeof...(Operands) <= 3)
    [[nodiscard]] Expression<T> apply(std::string_view function, const Operands&... operands) {
    return cleat::apply<T>(Snippet{function}, operands...);
}

/// \cond
CLEAT_MISUSE_FALLBACK(
    "write cast<T>(expression); a complex number needs real, imag or abs, and a struct or a vector needs field")
void cast(...) = delete;
CLEAT_MISUSE_FALLBACK(
    "write where(condition, a, b), with an expression as the condition and two sides that have a common type")
void where(...) = delete;
CLEAT_MISUSE_FALLBACK(
    "write minimum(a, b) with an expression of real numbers; cast a signed and an unsigned operand to one type")
void minimum(...) = delete;
CLEAT_MISUSE_FALLBACK(
    "write maximum(a, b) with an expression of real numbers; cast a signed and an unsigned operand to one type")
void maximum(...) = delete;
CLEAT_MISUSE_HINT(
    "write apply<T>(function, x, y, z), with the result's type T, the function in OpenCL C, and one to three operands",
    class = void, class Function, class T)
void apply(const Function&, const Expression<T>&, ...) requires(!std::convertible_to<Function, SnippetView>) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI
