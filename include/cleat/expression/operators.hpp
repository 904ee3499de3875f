/// \file
/// The operators of expressions. One operand must be an `Expression`, and the other may also be a range or a number.
/// They throw if the shapes do not broadcast, or if a number on the host does not fit the `CommonType`.
#pragma once

#include <cleat/expression/functions.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

template <class T, class A, class B>
Expression<T> combined(Operator which, const A& a, const B& b) {
    return detail::expression_of<T>(
        operator_node(which, element_of<T>, detail::operand_node<T>(a), detail::operand_node<T>(b)));
}

/// A mask on the host keeps its bits, whatever its sign.
template <class A, class B, class T = BitwiseType<A, B>>
Expression<T> combined_bits(Operator which, const A& a, const B& b) {
    if constexpr (ScalarData<T> && !DataRange<A>)
        return detail::combined<T>(which, static_cast<T>(a), b);
    else if constexpr (ScalarData<T> && !DataRange<B>)
        return detail::combined<T>(which, a, static_cast<T>(b));
    else
        return detail::combined<T>(which, a, b);
}

/// Integers are compared by value, so a host integer keeps its own type.
template <class A, class B>
Expression<bool> compared(Operator which, const A& a, const B& b) {
    if constexpr (std::is_integral_v<CommonType<A, B>>) {
        using T = decltype(ElementOf<A>{} + ElementOf<B>{});
        return expression_of<bool>(operator_node(which, element_of<T>, detail::operand_node<ElementOf<A>>(a),
                                                 detail::operand_node<ElementOf<B>>(b)));
    } else {
        using T = std::conditional_t<NumberOperands<A, B>, CommonType<A, B>, ElementOf<A>>;
        return expression_of<bool>(
            operator_node(which, element_of<T>, detail::operand_node<T>(a), detail::operand_node<T>(b)));
    }
}

} // namespace detail

/// The type of a shift's result, which is the promoted element type of its left operand `A`.
template <class A>
using ShiftedType = detail::Promoted<ElementOf<A>>;

/// Returns the sums of the elements.
///
/// \snippet expression.cpp operators
template <class A, class B>
requires NumberOperands<A, B>
[[nodiscard]] Expression<CommonType<A, B>> operator+(const A& a, const B& b) {
    return detail::combined<CommonType<A, B>>(detail::Operator::add, a, b);
}

/// Returns the differences of the elements.
template <class A, class B>
requires NumberOperands<A, B>
[[nodiscard]] Expression<CommonType<A, B>> operator-(const A& a, const B& b) {
    return detail::combined<CommonType<A, B>>(detail::Operator::subtract, a, b);
}

/// Returns the products of the elements.
template <class A, class B>
requires NumberOperands<A, B>
[[nodiscard]] Expression<CommonType<A, B>> operator*(const A& a, const B& b) {
    return detail::combined<CommonType<A, B>>(detail::Operator::multiply, a, b);
}

/// Returns the quotients of the elements. An integer that is divided by an element 0 gives 0. Throws if integers are
/// divided by the host number 0.
template <class A, class B>
requires NumberOperands<A, B>
[[nodiscard]] Expression<CommonType<A, B>> operator/(const A& a, const B& b) {
    return detail::combined<CommonType<A, B>>(detail::Operator::divide, a, b);
}

/// Returns the remainders of the elements. A divisor of 0 is treated as by `/`.
template <class A, class B>
requires IntegerOperands<A, B>
[[nodiscard]] Expression<CommonType<A, B>> operator%(const A& a, const B& b) {
    return detail::combined<CommonType<A, B>>(detail::Operator::remainder, a, b);
}

/// Returns the bitwise and of the elements.
template <class A, class B>
requires IntegerOperands<A, B>
[[nodiscard]] Expression<BitwiseType<A, B>> operator&(const A& a, const B& b) {
    return detail::combined_bits(detail::Operator::bit_and, a, b);
}

/// Returns the bitwise or of the elements.
template <class A, class B>
requires IntegerOperands<A, B>
[[nodiscard]] Expression<BitwiseType<A, B>> operator|(const A& a, const B& b) {
    return detail::combined_bits(detail::Operator::bit_or, a, b);
}

/// Returns the bitwise exclusive or of the elements.
template <class A, class B>
requires IntegerOperands<A, B>
[[nodiscard]] Expression<BitwiseType<A, B>> operator^(const A& a, const B& b) {
    return detail::combined_bits(detail::Operator::bit_xor, a, b);
}

/// Returns the elements of `a` shifted left by those of `b`. As in OpenCL C, a count wraps around at the type's width.
template <class A, class B>
requires(IntegerOperands<A, B>&& ConvertsTo<ElementOf<B>, ShiftedType<A>>) [[nodiscard]] Expression<ShiftedType<A>>
operator<<(const A& a, const B& b) {
    return detail::combined<ShiftedType<A>>(detail::Operator::shift_left, a, b);
}

/// Returns the elements of `a` shifted right by those of `b`. As in OpenCL C, a count wraps around at the type's width.
template <class A, class B>
requires(IntegerOperands<A, B>&& ConvertsTo<ElementOf<B>, ShiftedType<A>>) [[nodiscard]] Expression<ShiftedType<A>>
operator>>(const A& a, const B& b) {
    return detail::combined<ShiftedType<A>>(detail::Operator::shift_right, a, b);
}

/// Returns where the elements are equal. Signed and unsigned integers compare by value.
template <class A, class B>
requires EqualityOperands<A, B>
[[nodiscard]] Expression<bool> operator==(const A& a, const B& b) {
    return detail::compared(detail::Operator::equal, a, b);
}

/// Returns where the elements differ. Signed and unsigned integers compare by value.
template <class A, class B>
requires EqualityOperands<A, B>
[[nodiscard]] Expression<bool> operator!=(const A& a, const B& b) {
    return detail::compared(detail::Operator::not_equal, a, b);
}

/// Returns where `a` is less than `b`. Signed and unsigned integers compare by value.
template <class A, class B>
requires ScalarOperands<A, B>
[[nodiscard]] Expression<bool> operator<(const A& a, const B& b) {
    return detail::compared(detail::Operator::less, a, b);
}

/// Returns where `a` is greater than `b`. Signed and unsigned integers compare by value.
template <class A, class B>
requires ScalarOperands<A, B>
[[nodiscard]] Expression<bool> operator>(const A& a, const B& b) {
    return detail::compared(detail::Operator::greater, a, b);
}

/// Returns where `a` is at most `b`. Signed and unsigned integers compare by value.
template <class A, class B>
requires ScalarOperands<A, B>
[[nodiscard]] Expression<bool> operator<=(const A& a, const B& b) {
    return detail::compared(detail::Operator::less_equal, a, b);
}

/// Returns where `a` is at least `b`. Signed and unsigned integers compare by value.
template <class A, class B>
requires ScalarOperands<A, B>
[[nodiscard]] Expression<bool> operator>=(const A& a, const B& b) {
    return detail::compared(detail::Operator::greater_equal, a, b);
}

/// Returns where both elements are true. For each element, `b` is evaluated only if `a` is true.
template <class A, class B>
requires ScalarOperands<A, B>
[[nodiscard]] Expression<bool> operator&&(const A& a, const B& b) {
    return detail::expression_of<bool>(detail::choice_node(detail::node_as<bool>(a), detail::node_as<bool>(b),
                                                           detail::code_node(detail::element_of<bool>, "false", {})));
}

/// Returns where either element is true. For each element, `b` is evaluated only if `a` is false.
template <class A, class B>
requires ScalarOperands<A, B>
[[nodiscard]] Expression<bool> operator||(const A& a, const B& b) {
    return detail::expression_of<bool>(detail::choice_node(
        detail::node_as<bool>(a), detail::code_node(detail::element_of<bool>, "true", {}), detail::node_as<bool>(b)));
}

/// Returns the elements, promoted as in C++.
template <class T>
requires NumberOperands<Expression<T>, T>
[[nodiscard]] Expression<CommonType<T, T>> operator+(const Expression<T>& a) {
    return cleat::cast<CommonType<T, T>>(a);
}

/// Returns the negatives of the elements.
template <class T>
requires NumberOperands<Expression<T>, T>
[[nodiscard]] Expression<CommonType<T, T>> operator-(const Expression<T>& a) {
    return detail::computed<CommonType<T, T>>(detail::ComplexNumber<T> ? "cneg" : "-$0", a);
}

/// Returns the bitwise complements of the elements.
template <class T>
requires IntegerOperands<Expression<T>, T>
[[nodiscard]] Expression<CommonType<T, T>> operator~(const Expression<T>& a) {
    static_assert(!std::is_same_v<T, bool>, "cleat: ~ of a condition is always true: write !condition");
    return detail::computed<CommonType<T, T>>("~$0", a);
}

/// Returns where the elements are false.
template <ScalarData T>
[[nodiscard]] Expression<bool> operator!(const Expression<T>& a) {
    return detail::computed<bool>("!$0", a);
}

/// \cond
#define CLEAT_OPERATOR_HINT(symbol, Operands, advice)                                                                  \
    CLEAT_MISUSE_HINT(advice, class A, class B)                                                                        \
    void operator symbol(const A&, const B&) requires(                                                                 \
        (detail::is_expression<A> || detail::is_expression<B>)&&!Operands<A, B>) = delete
#define CLEAT_RANGE_HINT(symbol)                                                                                       \
    CLEAT_MISUSE_HINT("an operator on a range needs an expression: write cleat::lazy(range) for one operand", class A, \
                      class B)                                                                                         \
    void operator symbol(const A&, const B&) requires((StoredRange<A> || StoredRange<B>)&&!WithExpression<A, B> &&     \
                                                      ExpressionOperand<A> && ExpressionOperand<B>) = delete
#define CLEAT_ASSIGNMENT_HINT(symbol)                                                                                  \
    CLEAT_MISUSE_HINT("an operator stores no elements: write cleat::assign(queue, window, window + value)", class A,   \
                      class B)                                                                                         \
    void operator symbol(const A&, const B&) requires(detail::is_expression<A> ||                                      \
                                                      (StoredRange<A> && detail::is_expression<B>)) = delete

CLEAT_OPERATOR_HINT(+, NumberOperands,
                    "an operand is a number, or an expression or a device range of numbers; use field for a struct");
CLEAT_OPERATOR_HINT(-, NumberOperands,
                    "an operand is a number, or an expression or a device range of numbers; use field for a struct");
CLEAT_OPERATOR_HINT(*, NumberOperands,
                    "an operand is a number, or an expression or a device range of numbers; use field for a struct");
CLEAT_OPERATOR_HINT(/, NumberOperands,
                    "an operand is a number, or an expression or a device range of numbers; use field for a struct");
CLEAT_OPERATOR_HINT(%, IntegerOperands, "% needs integers; use fmod for floating-point numbers");
CLEAT_OPERATOR_HINT(&, IntegerOperands, "a bit operator needs integers; combine conditions with && and ||");
CLEAT_OPERATOR_HINT(|, IntegerOperands, "a bit operator needs integers; combine conditions with && and ||");
CLEAT_OPERATOR_HINT(^, IntegerOperands, "a bit operator needs integers; combine conditions with && and ||");
CLEAT_OPERATOR_HINT(<, ScalarOperands, "only scalars are ordered; compare a field, or the abs of a complex number");
CLEAT_OPERATOR_HINT(>, ScalarOperands, "only scalars are ordered; compare a field, or the abs of a complex number");
CLEAT_OPERATOR_HINT(<=, ScalarOperands, "only scalars are ordered; compare a field, or the abs of a complex number");
CLEAT_OPERATOR_HINT(>=, ScalarOperands, "only scalars are ordered; compare a field, or the abs of a complex number");
CLEAT_RANGE_HINT(+);
CLEAT_RANGE_HINT(-);
CLEAT_RANGE_HINT(*);
CLEAT_RANGE_HINT(/);
CLEAT_RANGE_HINT(%);
CLEAT_RANGE_HINT(<);
CLEAT_RANGE_HINT(>);
CLEAT_RANGE_HINT(<=);
CLEAT_RANGE_HINT(>=);
CLEAT_ASSIGNMENT_HINT(+=);
CLEAT_ASSIGNMENT_HINT(-=);
CLEAT_ASSIGNMENT_HINT(*=);
CLEAT_ASSIGNMENT_HINT(/=);
#undef CLEAT_OPERATOR_HINT
#undef CLEAT_RANGE_HINT
#undef CLEAT_ASSIGNMENT_HINT
/// \endcond

} // namespace cleat::inline CLEAT_ABI
