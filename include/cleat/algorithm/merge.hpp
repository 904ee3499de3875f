/// \file
/// Merges two sorted ranges.
#pragma once

#include <cleat/algorithm/comparison.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

Event run_merge(AnyQueue on, const Operand& a, const Operand& b, const Operand& out, const Comparison& order);

} // namespace detail

/// Writes the elements of two sorted ranges to `out`, in order. Among equal elements, those of the first range come
/// first. `order` is a `SortOrder`, or a snippet that says whether the element `a` is before the element `b`.
/// Does not block. Throws if `out` is not as long as both inputs together, or overlaps an input.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp merge
template <QueueOrAsync On, AlgorithmRange A, RangeLike<A> B, RangeLike<A> Out>
auto merge(const On& on, const A& a, const B& b, const Out& out, const OrderFor<typename A::value_type>& order = {}) {
    return detail::result_of<On>(detail::run_merge(on, detail::operand("the first input", a),
                                                   detail::operand("the second input", b), detail::output(out), order));
}

/// \cond
CLEAT_MISUSE_FALLBACK("write merge(queue, a, b, out, less) on buffers of one type, with any comparison in OpenCL C, "
                      "such as \"a.x < b.x\"")
void merge(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/merge.ipp>
#endif
