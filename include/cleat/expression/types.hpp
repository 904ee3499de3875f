/// \file
/// The operands of expressions, and the types in which they are combined.
#pragma once

#include <cleat/expression/expression.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

template <class A>
inline constexpr bool is_expression = false;
template <class T>
inline constexpr bool is_expression<Expression<T>> = true;

template <class A>
struct OperandElement {
    using type = A;
};
template <DataRange R>
struct OperandElement<R> {
    using type = typename R::value_type;
};

template <class T>
concept PlainNumber = ScalarData<T> && !std::is_enum_v<T>;
template <class T>
concept VectorNumber = DeviceData<T> &&(type_of<T>.lanes > 1);

/// The type of each lane of a vector, of each part of a complex number, or else the type itself.
template <class T>
constexpr auto lane_of() {
    if constexpr (KhronosVector<T>)
        return std::type_identity<std::remove_extent_t<decltype(T::s)>>{};
    else if constexpr (VectorNumber<T>)
        return std::type_identity<std::remove_cvref_t<decltype(T{}[0])>>{};
    else if constexpr (ComplexNumber<T>)
        return std::type_identity<typename T::value_type>{};
    else
        return std::type_identity<T>{};
}
template <class T>
using Lane = typename decltype(lane_of<T>())::type;

template <class Whole, class Part>
struct WithParts;
template <template <class> class Whole, class Old, class Part>
struct WithParts<Whole<Old>, Part> {
    using type = Whole<Part>;
};

/// The type that a number has in arithmetic. It is `void` for any other type.
template <class T>
constexpr auto promoted() {
    if constexpr (std::is_same_v<T, half>)
        return std::type_identity<float>{};
    else if constexpr (PlainNumber<T> || (std::is_enum_v<T> && std::is_convertible_v<T, int>))
        return std::type_identity<decltype(+T{})>{};
    else if constexpr (VectorNumber<T> && std::is_same_v<Lane<T>, half>)
        return std::type_identity<Vector<float, type_of<T>.lanes>>{};
    else
        return std::type_identity<
            std::conditional_t<VectorNumber<T> || (DeviceData<T> && ComplexNumber<T>), T, void>>{};
}
template <class T>
using Promoted = typename decltype(promoted<T>())::type;

/// The common type of the promoted types `X` and `Y`, or `void` if they have none. `Y` may be that of a host number.
template <class X, class Y, bool IsHost>
constexpr auto common() {
    if constexpr (std::is_void_v<X> || std::is_void_v<Y> || std::is_same_v<X, Y>) {
        return std::type_identity<std::conditional_t<std::is_same_v<X, Y>, X, void>>{};
    } else if constexpr (VectorNumber<X> && VectorNumber<Y>) {
        return std::type_identity<std::conditional_t<SameDeviceType<X, Y>, X, void>>{};
    } else if constexpr (VectorNumber<X> || VectorNumber<Y>) {
        using Many = std::conditional_t<VectorNumber<X>, X, Y>;
        using One = std::conditional_t<VectorNumber<X>, Y, X>;
        return std::type_identity<std::conditional_t<
            std::is_integral_v<One> || (PlainNumber<One> && !std::is_integral_v<Lane<Many>>), Many, void>>{};
    } else if constexpr (ComplexNumber<X> || ComplexNumber<Y>) {
        using Part = typename decltype(common<Lane<X>, Lane<Y>, IsHost>())::type;
        return WithParts<std::conditional_t<ComplexNumber<X>, X, Y>, Part>{};
    } else if constexpr (IsHost && std::is_integral_v<X> && std::is_integral_v<Y>) {
        using Wider = std::conditional_t<std::is_signed_v<X>, std::make_signed_t<Y>, Y>;
        return std::type_identity<std::conditional_t<(sizeof(Y) > sizeof(X)), Wider, X>>{};
    } else {
        return std::type_identity<std::conditional_t<IsHost && std::is_floating_point_v<X>, X, decltype(X{} + Y{})>>{};
    }
}

/// Whether the scalar elements of the operand `One` would lose bits as lanes of the vectors of the operand `Many`.
template <class One, class Many>
constexpr bool is_wider_than_lanes() {
    using Given = typename OperandElement<One>::type;
    using Vectors = Promoted<typename OperandElement<Many>::type>;
    if constexpr (DataRange<One> && PlainNumber<Given> && VectorNumber<Vectors>)
        return sizeof(Given) > sizeof(Lane<Vectors>) && std::is_integral_v<Given> == std::is_integral_v<Lane<Vectors>>;
    else
        return false;
}

template <class A, class B>
constexpr auto common_of_operands() {
    using X = Promoted<typename OperandElement<A>::type>;
    using Y = Promoted<typename OperandElement<B>::type>;
    if constexpr (is_wider_than_lanes<A, B>() || is_wider_than_lanes<B, A>())
        return std::type_identity<void>{};
    else if constexpr (!DataRange<A> && DataRange<B>)
        return common<Y, X, true>();
    else
        return common < X, Y, DataRange<A> && !DataRange < B >> ();
}

} // namespace detail

/// An `Expression`, a `Buffer`, a `Slice`, an `Array`, or a value on the host that stands for every element.
template <class A>
concept ExpressionOperand = AlgorithmRange<A> || AlgorithmElement<A>;

/// The element type of an `ExpressionOperand`.
template <class A>
using ElementOf = typename detail::OperandElement<A>::type;

/// The type in which the elements of two operands are combined, or `void` if there is none. It follows C++, so that
/// `bool` and narrow integers become `int`, and `half` becomes `float`. The exception is a number on the host, which
/// takes the other operand's type. It still widens integers if it is a floating-point number or a wider integer, and
/// signed integers then stay signed.
template <class A, class B>
using CommonType = typename decltype(detail::common_of_operands<A, B>())::type;

/// The type in which `where`, `minimum`, `maximum` and `clamp` return an element of either operand. It is the operands'
/// element type if they have the same one, and otherwise their `CommonType`.
template <class A, class B>
using ChosenType =
    std::conditional_t<SameDeviceType<ElementOf<B>, ElementOf<A>> && SameDeviceType<ElementOf<A>, ElementOf<B>>,
                       ElementOf<A>, CommonType<A, B>>;

/// The type in which `&`, `|` and `^` combine two operands. It is `bool` for two `bool`s. For other scalars it is the
/// type that C++ uses, also for a mask on the host.
template <class A, class B>
using BitwiseType = std::conditional_t<
    std::is_same_v<ElementOf<A>, bool> && std::is_same_v<ElementOf<B>, bool>, bool,
    std::conditional_t<ScalarData<CommonType<A, B>>, CommonType<ElementOf<A>, ElementOf<B>>, CommonType<A, B>>>;

/// The type in which a mathematical function computes for elements of type `T`. An integer becomes `double`, as in C++.
template <class T>
using RealType = std::conditional_t<std::is_integral_v<T>, double, detail::Promoted<T>>;

/// Operands of which at least one is an `Expression`.
template <class... Operands>
concept WithExpression = (detail::is_expression<Operands> || ...) && (ExpressionOperand<Operands> && ...);

/// Two operands that have a `CommonType`: scalars, complex numbers, or vectors of one type. One must be an
/// `Expression`.
template <class A, class B>
concept NumberOperands = WithExpression<A, B> && !std::is_void_v<CommonType<A, B>>;

/// `NumberOperands` that are integers, or vectors of integers.
template <class A, class B>
concept IntegerOperands = NumberOperands<A, B> && std::is_integral_v<detail::Lane<CommonType<A, B>>>;

/// `NumberOperands` that are scalars.
template <class A, class B>
concept ScalarOperands = NumberOperands<A, B> && ScalarData<CommonType<A, B>>;

/// Two operands that `==` compares: scalars, complex numbers, or values of one enum. One must be an `Expression`.
template <class A, class B>
concept EqualityOperands = (NumberOperands<A, B> && !detail::VectorNumber<CommonType<A, B>>) ||
                           (WithExpression<A, B> && std::is_enum_v<ElementOf<A>> &&
                            std::is_same_v<ElementOf<A>, ElementOf<B>>);

/// An element type that `assign` and `cast` convert to the element type `To`. A scalar converts to any number, vector
/// or complex number. A vector converts to a vector of as many lanes, and a struct converts only to itself.
template <class From, class To>
concept ConvertsTo = std::is_same_v<From, To> ||
    (!DeclaredStruct<From> && !DeclaredStruct<To> &&
     (ScalarData<From> || detail::element_of<From>.lanes == detail::element_of<To>.lanes));

namespace detail {

/// Returns an operand's node. A number on the host is first converted for arithmetic in `T`, and throws if it does not
/// fit.
template <class T, ExpressionOperand A>
NodePtr operand_node(const A& operand) {
    if constexpr (DataRange<A>) {
        return detail::range_node(operand);
    } else if constexpr (ComplexNumber<A> && ComplexNumber<T>) {
        const std::array parts{detail::converted<Lane<T>>(operand.real(), "use this number in an expression"),
                               detail::converted<Lane<T>>(operand.imag(), "use this number in an expression")};
        return value_node(element_of<T>, parts.data());
    } else if constexpr (ScalarData<A> && !std::is_same_v<A, Lane<T>>) {
        const auto number = detail::converted<Lane<T>>(
            operand, "use this number in an expression without casting the expression to a wider type");
        return value_node(element_of<Lane<T>>, &number);
    } else {
        return value_node(element_of<A>, &operand);
    }
}

/// Returns an operand's node, converted to `T`.
template <class T, ExpressionOperand A>
NodePtr node_as(const A& operand) {
    return converted_node(detail::operand_node<T>(operand), element_of<T>);
}

/// Returns the expression that runs `code` on operands that are converted to `Argument`.
template <class T, class Argument = T, class... Operands>
Expression<T> computed(const char* code, const Operands&... operands) {
    return detail::expression_of<T>(code_node(element_of<T>, code, {detail::node_as<Argument>(operands)...}));
}

} // namespace detail

} // namespace cleat::inline CLEAT_ABI
