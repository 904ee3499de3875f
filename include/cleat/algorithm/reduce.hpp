/// \file
/// Combines all elements into one value.
#pragma once

#include <cleat/algorithm/operation_for.hpp>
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

constexpr bool is_wider(const ElementType& a, const ElementType& b) {
    return a.is_real() != b.is_real() ? a.is_real() : a.size > b.size || (b.is_bool && !a.is_bool);
}

} // namespace detail

/// `reduce` prefers the type `A` to the type `B`. A floating-point type is wider than any integer, and otherwise the
/// larger type is wider. So an initial `0` does not truncate a sum of floats, and a 64-bit one widens a sum of bytes.
template <class A, class B>
concept WiderThan = detail::is_wider(detail::element_of<A>, detail::element_of<B>);

/// Combines `initial` and all the elements in order. The computation and the result have the wider of the element type
/// and the type of `initial`, where a floating-point type counts as wider than any integer.
/// Blocks and returns the result, or with `queue.async(...)` returns a `Future` of the result.
/// Throws if `initial` does not fit the result's type, and throws a `BuildError` if the snippet does not compile.
template <QueueOrAsync On, AlgorithmRange In, AlgorithmElement Initial = typename In::value_type,
          class T = std::conditional_t<WiderThan<Initial, typename In::value_type>, Initial, typename In::value_type>>
[[nodiscard]] auto reduce(const On& on, const In& in, const Initial& initial = {},
                          const std::type_identity_t<OperationFor<T>>& operation = OperationFor<T>::sum()) {
    detail::check_converts<typename In::value_type, Initial>();
    const T first = detail::converted<T>(initial, "start a reduction");
    return detail::Reduction{"reduce", detail::input(in), {}, {}, operation, &first}.value<T>(on);
}

/// Combines all the elements in order, in the element type and with no initial value.
/// Blocks and returns the result, or with `queue.async(...)` returns a `Future` of the result. Throws if `in` is empty.
template <QueueOrAsync On, AlgorithmRange In>
[[nodiscard]] auto reduce(const On& on, const In& in, const OperationFor<typename In::value_type>& operation) {
    return detail::Reduction{"reduce", detail::input(in), {}, {}, operation, nullptr}.value<typename In::value_type>(
        on);
}

/// Combines `initial` and all the elements in order, in the element type of `out`, and writes the result to `out`.
/// Does not block. Throws unless `out` has exactly one element.
template <QueueOrAsync On, AlgorithmRange In, AlgorithmRange Out>
auto reduce_into(const On& on, const In& in, const Out& out, const CheckedValue<typename Out::value_type>& initial = {},
                 const OperationOn<Out>& operation = OperationOn<Out>::sum()) {
    detail::check_converts<typename In::value_type, typename Out::value_type>();
    const typename Out::value_type& first = initial;
    return detail::Reduction{"reduce_into", detail::input(in), {}, {}, operation, &first}.into(on, out);
}

/// Combines all the elements in order with no initial value, in the element type of `out`, and writes the result to
/// `out`. Does not block. Throws if `in` is empty, or unless `out` has exactly one element.
template <QueueOrAsync On, AlgorithmRange In, AlgorithmRange Out>
auto reduce_into(const On& on, const In& in, const Out& out, const OperationOn<Out>& operation) {
    detail::check_converts<typename In::value_type, typename Out::value_type>();
    return detail::Reduction{"reduce_into", detail::input(in), {}, {}, operation, nullptr}.into(on, out);
}

/// Combines `initial` and the values of `function` in order, in the type of `initial`. The function is a snippet of
/// OpenCL C over the element `x` and its index `i`.
/// Blocks and returns the result, or with `queue.async(...)` returns a `Future` of the result.
/// Throws a `BuildError` if a snippet does not compile.
template <QueueOrAsync On, AlgorithmRange In, AlgorithmElement T>
[[nodiscard]] auto transform_reduce(const On& on, const In& in, const T& initial,
                                    const std::type_identity_t<OperationFor<T>>& operation, SnippetView function) {
    return detail::Reduction{"transform_reduce", detail::input(in), {}, function, operation, &initial}.value<T>(on);
}

/// Combines `initial` and the values of `function` over two inputs, in the type of `initial`. The function sees the
/// elements `x` and `y` and their index `i`.
/// Blocks and returns the result, or with `queue.async(...)` returns a `Future` of the result.
/// Throws if the inputs differ in size.
template <QueueOrAsync On, AlgorithmRange X, AlgorithmRange Y, AlgorithmElement T>
[[nodiscard]] auto transform_reduce(const On& on, const X& x, const Y& y, const T& initial,
                                    const std::type_identity_t<OperationFor<T>>& operation, SnippetView function) {
    const detail::Operand first = detail::operand("the first input", x);
    const detail::Operand second = detail::operand("the second input", y);
    return detail::Reduction{"transform_reduce", first, second, function, operation, &initial}.value<T>(on);
}

/// Computes a `transform_reduce` in the element type of `out`, and writes the result to `out`.
/// Does not block. Throws unless `out` has exactly one element.
template <QueueOrAsync On, AlgorithmRange In, AlgorithmRange Out>
auto transform_reduce_into(const On& on, const In& in, const Out& out,
                           const CheckedValue<typename Out::value_type>& initial, const OperationOn<Out>& operation,
                           SnippetView function) {
    const typename Out::value_type& value = initial;
    return detail::Reduction{"transform_reduce_into", detail::input(in), {}, function, operation, &value}.into(on, out);
}

/// Computes a `transform_reduce` over the elements `x` and `y` of two inputs, and writes the result to `out`.
/// Does not block. Throws if the inputs differ in size, or unless `out` has exactly one element.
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
