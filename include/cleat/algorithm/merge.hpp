/// \file
/// Merges two sorted ranges.
#pragma once

#include <cleat/algorithm/comparison.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

Event run_merge(AnyQueue on, const Operand& a, const Operand& b, const Operand& out, const Comparison& order);

/// The inputs and the output of a merge's keys, or of its values.
struct MergedRanges {
    Operand first, second, out;
};

Event run_merge_by_key(AnyQueue on, const MergedRanges& keys, const MergedRanges& values, const Comparison& order);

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

/// Merges two sorted ranges of keys as `merge` does, and moves each value with its key. The values may have any type.
/// Does not block. Throws if some keys and their values differ in size, if the outputs are not as long as both inputs
/// together, or if an output overlaps another range.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp merge_by_key
template <QueueOrAsync On, AlgorithmRange AKeys, DataRange AValues, RangeLike<AKeys> BKeys, RangeLike<AValues> BValues,
          RangeLike<AKeys> KeysOut, RangeLike<AValues> ValuesOut>
auto merge_by_key(const On& on, const AKeys& a_keys, const AValues& a_values, const BKeys& b_keys,
                  const BValues& b_values, const KeysOut& keys_out, const ValuesOut& values_out,
                  const OrderFor<typename AKeys::value_type>& order = {}) {
    return detail::result_of<On>(detail::run_merge_by_key(
        on,
        {detail::operand("the first keys", a_keys), detail::operand("the second keys", b_keys),
         detail::operand("the output of keys", keys_out)},
        {detail::operand("the first values", a_values), detail::operand("the second values", b_values),
         detail::operand("the output of values", values_out)},
        order));
}

/// \cond
CLEAT_MISUSE_FALLBACK(
    "write merge_by_key(queue, a_keys, a_values, b_keys, b_values, keys_out, values_out), with keys of "
    "one type and values of one type")
void merge_by_key(...) = delete;
CLEAT_MISUSE_FALLBACK("write merge(queue, a, b, out, less) on buffers of one type, with any comparison in OpenCL C, "
                      "such as \"a.x < b.x\"")
void merge(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/merge.ipp>
#endif
