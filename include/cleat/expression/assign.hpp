/// \file
/// Stores the elements of expressions.
#pragma once

#include <cleat/expression/types.hpp>

#include <cmath>
#include <tuple>

namespace cleat::inline CLEAT_ABI {

/// A value that `assign` can store in the range or window `Out`.
template <class Value, class Out>
concept AssignableTo = ExpressionOperand<Value> && AlgorithmRange<Out> && ConvertsTo < ElementOf<Value>,
typename Out::value_type > ;

namespace detail {

template <class Out, class Value>
Assignment assignment(const Out& out, const Value& value) {
    using T = Lane<typename Out::value_type>;
    if constexpr (!PlainNumber<Value>) {
        return {detail::range_node(out), detail::operand_node<ElementOf<Value>>(value), StoredRange<Out>};
    } else if constexpr (std::is_integral_v<T> && std::is_integral_v<Value>) {
        return {detail::range_node(out), detail::operand_node<T>(static_cast<T>(value)), StoredRange<Out>};
    } else { // C++ leaves undefined what a floating-point value becomes if it does not fit
        const auto real = static_cast<double>(value);
        const bool truncates = std::is_integral_v<T> && !std::is_same_v<T, bool>;
        return {
            detail::range_node(out),
            detail::operand_node<T>(detail::converted<T>(truncates ? std::trunc(real) : real, "assign this number")),
            StoredRange<Out>};
    }
}

} // namespace detail

/// Stores `value` in `out`, in one launch. The value is an expression, a range or a number, and each element is
/// converted as by a C++ assignment. If `out` is a window, the value is broadcast to its shape. A plain range needs
/// only as many elements as the value has, unless the value has one element. Does not block. Throws if the value does
/// not fit the output's shape, if `out` is an expression that is not a window, or if the value reads the output
/// anywhere but at the very same positions. Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet expression.cpp assign
template <QueueOrAsync On, AlgorithmRange Out, AssignableTo<Out> Value>
auto assign(const On& on, const Out& out, const Value& value) {
    return detail::result_of<On>(detail::run_assign("assign", on, detail::assignment(out, value)));
}

/// Stores each of `values` in the output at the same place in `outputs`, in one launch. At each position, all the
/// values are computed before any is stored. Does not block. Throws as for one output, and also if two outputs overlap
/// or differ in their number of elements. Returns nothing, or with `queue.async(...)` an `Event`.
template <QueueOrAsync On, class... Outs, class... Values>
requires(sizeof...(Outs) != 0 && sizeof...(Outs) == sizeof...(Values) &&
         (AssignableTo<std::remove_cvref_t<Values>, std::remove_cvref_t<Outs>> &&
          ...)) auto assign(const On& on, const std::tuple<Outs...>& outputs, const std::tuple<Values...>& values) {
    auto all = [&]<std::size_t... K>(std::index_sequence<K...>) {
        return std::array{detail::assignment(std::get<K>(outputs), std::get<K>(values))...};
    }
    (std::index_sequence_for<Outs...>{});
    return detail::result_of<On>(detail::run_assign_all(on, all));
}

/// \cond
CLEAT_MISUSE_FALLBACK("write assign(queue, out, value) with a value that converts to the elements of out, or "
                      "assign(queue, std::tie(x, y), std::tuple{a, b})")
void assign(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI
