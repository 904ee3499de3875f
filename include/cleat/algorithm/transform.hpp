/// \file
/// Applies a function to every element.
#pragma once

#include <cleat/algorithm/operation.hpp>
#include <cleat/algorithm/snippet.hpp>
#include <cleat/program/kernel.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// `x` and `y` are null where there is no such input.
Event run_transform(const char* name, Form on, const Operand* x, const Operand* y, const Operand& out,
                    SnippetView function);

} // namespace detail

/// Sets `out[i]` to a snippet of OpenCL C over `x`, which is `in[i]`, and `i`. Does not block.
/// Throws unless the sizes agree and `out` is `in` itself or apart from it; a `BuildError` for a bad snippet.
template <QueueOrAsync On, AlgorithmRange In, AlgorithmRange Out>
auto transform(const On& on, const In& in, const Out& out, detail::SnippetView function) {
    const detail::Operand x = detail::operand("the input", in);
    return detail::result_of<On>(
        detail::run_transform("transform", on, &x, nullptr, detail::operand("the output", out), function));
}

/// The same over two inputs, whose elements are `x` and `y`.
template <QueueOrAsync On, AlgorithmRange X, AlgorithmRange Y, AlgorithmRange Out>
auto transform(const On& on, const X& x, const Y& y, const Out& out, detail::SnippetView function) {
    const detail::Operand first = detail::operand("the first input", x);
    const detail::Operand second = detail::operand("the second input", y);
    return detail::result_of<On>(
        detail::run_transform("transform", on, &first, &second, detail::operand("the output", out), function));
}

/// \cond
CLEAT_MISUSE_HINT(
    "write transform(queue, in, out, function) on buffers, with the function in OpenCL C, such as \"2 * x\"",
    class = void)
void transform(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/transform.ipp>
#endif
