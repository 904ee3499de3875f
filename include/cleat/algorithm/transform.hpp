/// \file
/// Applies a function to every element.
#pragma once

#include <cleat/algorithm/detail/operand.hpp>
#include <cleat/algorithm/operation.hpp>
#include <cleat/program/kernel.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// `y` is null for one input.
Event run_transform(Form on, const Operand& x, const Operand* y, const Operand& out, std::string_view function);

} // namespace detail

/// Sets `out[i]` to a snippet of OpenCL C over `x`, which is `in[i]`, and `i`. Does not block.
/// Throws unless the sizes agree and `out` is `in` itself or apart from it; a `BuildError` for a bad snippet.
template <QueueOrAsync On, NumericRange In, NumericRange Out>
auto transform(const On& on, const In& in, const Out& out, std::string_view function) {
    return detail::result_of<On>(detail::run_transform(on, detail::operand("the input", in), nullptr,
                                                       detail::operand("the output", out), function));
}

/// The same over two inputs, whose elements are `x` and `y`.
template <QueueOrAsync On, NumericRange X, NumericRange Y, NumericRange Out>
auto transform(const On& on, const X& x, const Y& y, const Out& out, std::string_view function) {
    const detail::Operand second = detail::operand("the second input", y);
    return detail::result_of<On>(detail::run_transform(on, detail::operand("the first input", x), &second,
                                                       detail::operand("the output", out), function));
}

/// \cond
CLEAT_SLIP("write transform(queue, in, out, function) on buffers, with the function in OpenCL C, such as \"2 * x\"",
           class = void)
void transform(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/transform.ipp>
#endif
