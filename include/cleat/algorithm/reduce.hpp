/// \file
/// Combines all elements into one value.
#pragma once

#include <cleat/algorithm/detail/reduction.hpp>
#include <cleat/algorithm/scratch.hpp>
#include <cleat/program/kernel.hpp>

namespace cleat::inline CLEAT_ABI {

/// `initial` and all the elements, combined in order. Blocks, or with `queue.async(...)` returns a `Future`.
/// It computes in, and returns, the wider of the elements' and `initial`'s types, where floating point is wider than
/// any integer. Throws a `BuildError` for a bad snippet.
template <QueueOrAsync On, NumericRange In, Numeric Initial = typename In::value_type>
[[nodiscard]] auto reduce(const On& on, const In& in, const Initial& initial = {}, const Operation& operation = plus) {
    detail::check_lanes<typename In::value_type, Initial>();
    using T = detail::Wider<typename In::value_type, Initial>;
    const detail::ElementBits bits = detail::element_bits(detail::converted<T>(initial, "start a reduction"));
    return detail::Reduction{"reduce", detail::operand("the input", in), {}, {}, operation, bits}.value<T>(on);
}

/// Like `reduce`, computed in the type of `out` and left there. Does not block. Throws unless `out` is one element.
template <QueueOrAsync On, NumericRange In, NumericRange Out>
auto reduce_into(const On& on, const In& in, const Out& out,
                 const detail::Checked<typename Out::value_type>& initial = {}, const Operation& operation = plus) {
    detail::check_lanes<typename In::value_type, typename Out::value_type>();
    const detail::ElementBits bits = detail::element_bits<typename Out::value_type>(initial);
    return detail::Reduction{"reduce_into", detail::operand("the input", in), {}, {}, operation, bits}.into(
        on, detail::operand("the output", out));
}

/// Like `reduce`, over a snippet of OpenCL C in `x`, which is `in[i]`, and `i`. The result has the type of `initial`.
template <QueueOrAsync On, NumericRange In, Numeric T>
[[nodiscard]] auto transform_reduce(const On& on, const In& in, const T& initial, const Operation& operation,
                                    std::string_view function) {
    const detail::Operand x = detail::operand("the input", in);
    return detail::Reduction{"transform_reduce", x, {}, function, operation, detail::element_bits(initial)}.value<T>(
        on);
}

/// The same over two inputs, whose elements are `x` and `y`. Throws unless their sizes agree.
template <QueueOrAsync On, NumericRange X, NumericRange Y, Numeric T>
[[nodiscard]] auto transform_reduce(const On& on, const X& x, const Y& y, const T& initial, const Operation& operation,
                                    std::string_view function) {
    const detail::Operand first = detail::operand("the first input", x);
    const detail::Operand second = detail::operand("the second input", y);
    const detail::ElementBits bits = detail::element_bits(initial);
    return detail::Reduction{"transform_reduce", first, second, function, operation, bits}.value<T>(on);
}

/// Like `transform_reduce`, computed in the type of `out` and left there. Does not block.
template <QueueOrAsync On, NumericRange In, NumericRange Out>
auto transform_reduce_into(const On& on, const In& in, const Out& out,
                           const detail::Checked<typename Out::value_type>& initial, const Operation& operation,
                           std::string_view function) {
    const detail::Operand x = detail::operand("the input", in);
    return detail::Reduction{
        "transform_reduce_into", x, {}, function, operation, detail::element_bits<typename Out::value_type>(initial)}
        .into(on, detail::operand("the output", out));
}

/// The same over two inputs, whose elements are `x` and `y`.
template <QueueOrAsync On, NumericRange X, NumericRange Y, NumericRange Out>
auto transform_reduce_into(const On& on, const X& x, const Y& y, const Out& out,
                           const detail::Checked<typename Out::value_type>& initial, const Operation& operation,
                           std::string_view function) {
    const detail::Operand first = detail::operand("the first input", x);
    const detail::Operand second = detail::operand("the second input", y);
    const detail::ElementBits bits = detail::element_bits<typename Out::value_type>(initial);
    return detail::Reduction{"transform_reduce_into", first, second, function, operation, bits}.into(
        on, detail::operand("the output", out));
}

/// \cond
CLEAT_SLIP("write reduce(queue, buffer, initial, op), where op is cleat::plus, cleat::min, cleat::max or OpenCL C such "
           "as \"a * b\"",
           class = void)
void reduce(...) = delete;
CLEAT_SLIP("write reduce_into(queue, buffer, out, initial, op), where op is cleat::plus, cleat::min, cleat::max or "
           "OpenCL C such as \"a * b\"",
           class = void)
void reduce_into(...) = delete;
CLEAT_SLIP("write transform_reduce(queue, buffer, initial, cleat::plus, function) with the function in OpenCL C, such "
           "as \"2 * x\"",
           class = void)
void transform_reduce(...) = delete;
CLEAT_SLIP("write transform_reduce_into(queue, buffer, out, initial, cleat::plus, function) with the function in "
           "OpenCL C, such as \"2 * x\"",
           class = void)
void transform_reduce_into(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI
