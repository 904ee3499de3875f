/// \file
/// Applies a function to every element.
#pragma once

#include <cleat/algorithm/operation.hpp>
#include <cleat/algorithm/snippet.hpp>
#include <cleat/program/kernel.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// `x` and `y` are null where there is no such input.
Event run_transform(const char* name, AnyQueue on, const Operand* x, const Operand* y, const Operand& out,
                    SnippetView function);

} // namespace detail

/// Sets `out[i]` to the value of `function`, a snippet of OpenCL C over the element `x` and its index `i`.
/// Does not block. Throws if the sizes differ, or if `out` overlaps `in` without being the same elements. Throws a
/// `BuildError` if the snippet does not compile.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp transform
template <QueueOrAsync On, AlgorithmRange In, AlgorithmRange Out>
auto transform(const On& on, const In& in, const Out& out, SnippetView function) {
    const detail::Operand x = detail::input(in);
    return detail::result_of<On>(detail::run_transform("transform", on, &x, nullptr, detail::output(out), function));
}

/// Sets `out[i]` to the value of `function`, a snippet over the elements `x` and `y` of two inputs and their index `i`.
/// Does not block. Throws if the sizes differ, or if `out` overlaps an input without being the same elements.
/// Returns nothing, or with `queue.async(...)` an `Event`.
template <QueueOrAsync On, AlgorithmRange X, AlgorithmRange Y, AlgorithmRange Out>
auto transform(const On& on, const X& x, const Y& y, const Out& out, SnippetView function) {
    const detail::Operand first = detail::operand("the first input", x);
    const detail::Operand second = detail::operand("the second input", y);
    return detail::result_of<On>(
        detail::run_transform("transform", on, &first, &second, detail::output(out), function));
}

/// \cond
CLEAT_MISUSE_FALLBACK(
    "write transform(queue, in, out, function) on buffers, with the function in OpenCL C, such as \"2 * x\"")
void transform(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/transform.ipp>
#endif
