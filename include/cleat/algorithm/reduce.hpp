/// \file
/// Combines all elements into one value.
#pragma once

#include <cleat/algorithm/operation_for.hpp>
#include <cleat/algorithm/sum_type.hpp>
#include <cleat/program/kernel.hpp>

#include <optional>

namespace cleat::inline CLEAT_ABI {

namespace detail {

struct Reduction {
    const char* name;
    Operand x;
    std::optional<Operand> y;
    std::optional<SnippetView> function;
    AnyOperation operation;
    const void* initial; ///< A value of the result's type. If it is null, the input must not be empty.

    [[nodiscard]] Event run(AnyQueue on, const Result& out) const;

    template <class T, QueueOrAsync On>
    [[nodiscard]] auto value(const On& on) const {
        return value_of<T, On>([&](const Result& out) { return run(on, out); });
    }

    template <QueueOrAsync On, class Out>
    [[nodiscard]] auto into(const On& on, const Out& out) const {
        return result_of<On>(run(on, detail::output(out)));
    }
};

template <class T, class Initial>
T initial_value(const Initial& initial) {
    static_assert(!std::is_enum_v<Initial> || std::is_convertible_v<Initial, int> || std::is_same_v<Initial, T>,
                  "cleat: the argument after the input is the initial value; reduce takes no BadIndex and no order");
    if constexpr (ComplexNumber<T> && ScalarData<Initial>)
        return T(detail::initial_value<typename T::value_type>(initial));
    else
        return detail::converted<T>(initial, "start a reduction");
}

} // namespace detail

/// Combines `initial` and all the elements in order. The computation and the result have the `ReductionType`,
/// which is the wider of the element type and the type of `initial`.
/// Blocks and returns the result, or with `queue.async(...)` returns a `Future` of the result.
/// Throws if `initial` does not fit the result's type, and throws a `BuildError` if the snippet does not compile.
///
/// \snippet algorithm.cpp reduce
template <QueueOrAsync On, AlgorithmRange In, AlgorithmElement Initial = typename In::value_type,
          class T = ReductionType<typename In::value_type, Initial>>
[[nodiscard]] auto reduce(const On& on, const In& in, const Initial& initial,
                          const std::type_identity_t<OperationFor<T>>& operation = OperationFor<T>::sum()) {
    detail::check_converts<typename In::value_type, T>();
    detail::check_converts<Initial, T>();
    const T first = detail::initial_value<T>(initial);
    return detail::Reduction{"reduce", detail::input(in), {}, {}, operation, &first}.value<T>(on);
}

/// Adds up the elements, in their `SumType`. The sum of no elements is 0.
/// Blocks and returns the result, or with `queue.async(...)` returns a `Future` of the result.
template <QueueOrAsync On, AlgorithmRange In>
[[nodiscard]] auto reduce(const On& on, const In& in) {
    return cleat::reduce(on, in, SumType<typename In::value_type>{});
}

/// Adds up the elements with no initial value, in their `SumType`.
/// Blocks and returns the result, or with `queue.async(...)` returns a `Future` of the result. Throws if `in` is empty.
template <QueueOrAsync On, AlgorithmRange In, std::same_as<Plus> Given>
[[nodiscard]] auto reduce(const On& on, const In& in, const Given&) {
    using T = SumType<typename In::value_type>;
    return detail::Reduction{"reduce", detail::input(in), {}, {}, OperationFor<T>::sum(), nullptr}.value<T>(on);
}

/// Combines all the elements in order, in the element type and with no initial value.
/// Blocks and returns the result, or with `queue.async(...)` returns a `Future` of the result.
/// Throws if `in` is empty, or if an `Operation` variable holds `plus` and the elements are not their own `SumType`.
template <QueueOrAsync On, AlgorithmRange In>
[[nodiscard]] auto reduce(const On& on, const In& in, const OperationFor<typename In::value_type>& operation) {
    using T = typename In::value_type;
    if (!std::is_same_v<T, SumType<T>> && detail::AnyOperation{operation}.is_plus())
        detail::fail(CL_INVALID_VALUE, {"reduce: a sum would overflow the elements' type; pass cleat::plus itself, or "
                                        "give an initial value of the type to compute in"});
    return detail::Reduction{"reduce", detail::input(in), {}, {}, operation, nullptr}.value<T>(on);
}

/// Combines `initial` and all the elements in order, in the element type of `out`, and writes the result to `out`.
/// Does not block. Throws unless `out` has exactly one element.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp reduce_into
template <QueueOrAsync On, AlgorithmRange In, AlgorithmRange Out>
auto reduce_into(const On& on, const In& in, const Out& out, const CheckedValue<typename Out::value_type>& initial = {},
                 const OperationOn<Out>& operation = OperationOn<Out>::sum()) {
    detail::check_converts<typename In::value_type, typename Out::value_type>();
    const typename Out::value_type& first = initial;
    return detail::Reduction{"reduce_into", detail::input(in), {}, {}, operation, &first}.into(on, out);
}

/// Combines all the elements in order with no initial value, in the element type of `out`, and writes the result to
/// `out`. Does not block. Throws if `in` is empty, or unless `out` has exactly one element.
/// Returns nothing, or with `queue.async(...)` an `Event`.
template <QueueOrAsync On, AlgorithmRange In, AlgorithmRange Out>
auto reduce_into(const On& on, const In& in, const Out& out, const OperationOn<Out>& operation) {
    detail::check_converts<typename In::value_type, typename Out::value_type>();
    return detail::Reduction{"reduce_into", detail::input(in), {}, {}, operation, nullptr}.into(on, out);
}

/// Combines `initial` and the values of `function` in order, in the `TransformReductionType`. The function is a snippet
/// of OpenCL C over the element `x` and its index `i`.
/// Blocks and returns the result, or with `queue.async(...)` returns a `Future` of the result.
/// Throws if `initial` is an integer and the function has a floating-point value. Throws a `BuildError` if a snippet
/// does not compile.
///
/// \snippet algorithm.cpp transform_reduce
template <QueueOrAsync On, AlgorithmRange In, AlgorithmElement Initial,
          class T = TransformReductionType<Initial, typename In::value_type>>
[[nodiscard]] auto transform_reduce(const On& on, const In& in, const Initial& initial,
                                    const std::type_identity_t<OperationFor<T>>& operation, SnippetView function) {
    const T value = static_cast<T>(initial);
    return detail::Reduction{"transform_reduce", detail::input(in), {}, function, operation, &value}.value<T>(on);
}

/// Computes a `transform_reduce` over two inputs, in the `TransformReductionType`. The function sees the elements `x`
/// and `y` and their index `i`. Blocks and returns the result, or with `queue.async(...)` returns a `Future` of the
/// result. Throws if the inputs differ in size, and for the same reasons as with one input.
template <QueueOrAsync On, AlgorithmRange X, AlgorithmRange Y, AlgorithmElement Initial,
          class T = TransformReductionType<Initial, typename X::value_type, typename Y::value_type>>
[[nodiscard]] auto transform_reduce(const On& on, const X& x, const Y& y, const Initial& initial,
                                    const std::type_identity_t<OperationFor<T>>& operation, SnippetView function) {
    const detail::Operand first = detail::operand("the first input", x);
    const detail::Operand second = detail::operand("the second input", y);
    const T value = static_cast<T>(initial);
    return detail::Reduction{"transform_reduce", first, second, function, operation, &value}.value<T>(on);
}

/// Computes a `transform_reduce` in the element type of `out`, and writes the result to `out`.
/// Does not block. Throws unless `out` has exactly one element, or if `out` holds integers and the function has a
/// floating-point value.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp transform_reduce_into
template <QueueOrAsync On, AlgorithmRange In, AlgorithmRange Out>
auto transform_reduce_into(const On& on, const In& in, const Out& out,
                           const CheckedValue<typename Out::value_type>& initial, const OperationOn<Out>& operation,
                           SnippetView function) {
    const typename Out::value_type& value = initial;
    return detail::Reduction{"transform_reduce_into", detail::input(in), {}, function, operation, &value}.into(on, out);
}

/// Computes a `transform_reduce` over the elements `x` and `y` of two inputs, and writes the result to `out`.
/// Does not block. Throws if the inputs differ in size, or unless `out` has exactly one element.
/// Returns nothing, or with `queue.async(...)` an `Event`.
template <QueueOrAsync On, AlgorithmRange X, AlgorithmRange Y, AlgorithmRange Out>
auto transform_reduce_into(const On& on, const X& x, const Y& y, const Out& out,
                           const CheckedValue<typename Out::value_type>& initial, const OperationOn<Out>& operation,
                           SnippetView function) {
    const detail::Operand first = detail::operand("the first input", x);
    const detail::Operand second = detail::operand("the second input", y);
    const typename Out::value_type& value = initial;
    return detail::Reduction{"transform_reduce_into", first, second, function, operation, &value}.into(on, out);
}

/// \cond
CLEAT_MISUSE_FALLBACK("write reduce(queue, buffer, initial, op), where op is cleat::plus, cleat::min, cleat::max or "
                      "OpenCL C such as \"a * b\"")
void reduce(...) = delete;
CLEAT_MISUSE_FALLBACK("write reduce_into(queue, buffer, out, initial, op), where op is cleat::plus, cleat::min, "
                      "cleat::max or OpenCL C such as \"a * b\"")
void reduce_into(...) = delete;
CLEAT_MISUSE_FALLBACK("write transform_reduce(queue, buffer, initial, cleat::plus, function) with the function in "
                      "OpenCL C, such as \"2 * x\"")
void transform_reduce(...) = delete;
CLEAT_MISUSE_FALLBACK("write transform_reduce_into(queue, buffer, out, initial, cleat::plus, function) with the "
                      "function in OpenCL C, such as \"2 * x\"")
void transform_reduce_into(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/reduce.ipp>
#endif
