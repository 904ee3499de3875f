/// \file
/// Counts the elements in each bin, or adds up their weights.
#pragma once

#include <cleat/algorithm/operation_for.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

Event run_histogram(AnyQueue on, const Operand& in, const Operand& counts, SnippetView bin);
Event run_weighted_histogram(AnyQueue on, const Operand& in, const Operand& weights, const Operand& sums,
                             SnippetView bin, const AnyOperation& addition);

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

/// Sets `sums[k]` to the sum of `weights[i]` over the elements `in[i]` in bin k, computed in the element type of
/// `sums`. `bin` is a snippet as for `histogram`. A floating-point sum has the same bits on every run. Does not block.
/// Throws if `in` and `weights` differ in size, or if there is no memory to sort the weights by bin. Returns nothing,
/// or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp weighted_histogram
template <QueueOrAsync On, AlgorithmRange In, AlgorithmRange Weights, AlgorithmRange Sums>
auto weighted_histogram(const On& on, const In& in, const Weights& weights, const Sums& sums, SnippetView bin) {
    detail::check_converts<typename Weights::value_type, typename Sums::value_type>();
    static_assert(!RealRange<Weights> || !IntegerRange<Sums>,
                  "cleat: integer sums would truncate each weight: give floating-point sums, or cast the weights");
    return detail::result_of<On>(
        detail::run_weighted_histogram(on, detail::input(in), detail::operand("the weights", weights),
                                       detail::operand("the sums", sums), bin, OperationOn<Sums>::sum()));
}

/// Sets `sums[k]` to the sum of `weights[i]` over the elements `in[i]` that equal k when rounded down.
/// Does not block. Throws if `in` and `weights` differ in size, or if there is no memory to sort the weights by bin.
/// Returns nothing, or with `queue.async(...)` an `Event`.
template <QueueOrAsync On, ScalarRange In, AlgorithmRange Weights, AlgorithmRange Sums>
auto weighted_histogram(const On& on, const In& in, const Weights& weights, const Sums& sums) {
    return cleat::weighted_histogram(on, in, weights, sums, "x");
}

/// \cond
CLEAT_MISUSE_FALLBACK(
    "write weighted_histogram(queue, in, weights, sums, bin) with the bin in OpenCL C, such as \"x / 16\"")
void weighted_histogram(...) = delete;
CLEAT_MISUSE_FALLBACK("write histogram(queue, in, counts, bin), with counts of an integer type and the bin in OpenCL "
                      "C, such as \"x / 16\"")
void histogram(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/histogram.ipp>
#endif
