/// \file
/// Counts the elements in each bin.
#pragma once

#include <cleat/algorithm/snippet.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

Event run_histogram(AnyQueue on, const Operand& in, const Operand& counts, SnippetView bin);

} // namespace detail

/// Sets `counts[k]` to the number of elements in bin k. `bin` is a snippet over the element `x` and its index `i`, and
/// its value is rounded down. An element whose bin is out of range is not counted.
/// Does not block. Throws if the element type of `counts` cannot hold `in.size()`.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp histogram
template <QueueOrAsync On, AlgorithmRange In, IntegerRange Counts>
auto histogram(const On& on, const In& in, const Counts& counts, SnippetView bin) {
    return detail::result_of<On>(
        detail::run_histogram(on, detail::input(in), detail::operand("the counts", counts), bin));
}

/// Sets `counts[k]` to the number of elements that equal k when rounded down. Other elements are not counted.
/// Does not block. Throws if the element type of `counts` cannot hold `in.size()`.
/// Returns nothing, or with `queue.async(...)` an `Event`.
template <QueueOrAsync On, ScalarRange In, IntegerRange Counts>
auto histogram(const On& on, const In& in, const Counts& counts) {
    return cleat::histogram(on, in, counts, "x");
}

/// \cond
CLEAT_MISUSE_FALLBACK("write histogram(queue, in, counts, bin), with counts of an integer type and the bin in OpenCL "
                      "C, such as \"x / 16\"")
void histogram(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/histogram.ipp>
#endif
