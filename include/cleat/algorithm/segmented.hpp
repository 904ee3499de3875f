/// \file
/// Algorithms on many segments of a range at once. Segment s runs from `offsets[s]` up to `offsets[s + 1]`.
#pragma once

#include <cleat/algorithm/bad_index.hpp>
#include <cleat/algorithm/comparison.hpp>
#include <cleat/algorithm/operation_for.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

Event run_segmented_reduce(AnyQueue on, const Operand& in, const Operand& offsets, const Operand& out,
                           const void* initial, const AnyOperation& operation, BadIndex on_bad);
Event run_segmented_sort(AnyQueue on, const Operand& keys, const Operand& offsets, const Comparison& order,
                         BadIndex on_bad);

} // namespace detail

/// Sets `out[s]` to `initial` and the elements of segment s, combined in order in the element type of `out`. Segment s
/// runs from `offsets[s]` up to `offsets[s + 1]`. Does not block. A segment that is out of range, or that ends before
/// it begins, is left out, and unless `on_bad` is `BadIndex::skip` the call's event or the queue's next blocking call
/// throws. Throws unless `offsets` has one more element than `out`, of a type that can hold `in.size()`. Returns
/// nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp segmented_reduce
template <QueueOrAsync On, AlgorithmRange In, IntegerRange Offsets, AlgorithmRange Out>
auto segmented_reduce(const On& on, const In& in, const Offsets& offsets, const Out& out,
                      const CheckedValue<typename Out::value_type>& initial = {},
                      const OperationOn<Out>& operation = OperationOn<Out>::sum(), BadIndex on_bad = BadIndex::report) {
    detail::check_converts<typename In::value_type, typename Out::value_type>();
    const typename Out::value_type& first = initial;
    return detail::result_of<On>(detail::run_segmented_reduce(on, detail::input(in),
                                                              detail::operand("the offsets", offsets),
                                                              detail::output(out), &first, operation, on_bad));
}

/// Sorts each segment in place, as `sort` does. Segment s runs from `offsets[s]` up to `offsets[s + 1]`. `order` is a
/// `SortOrder` or a comparison snippet. Does not block. A segment that is out of range is left out, and nothing is
/// sorted if the other offsets decrease anywhere. In both cases the call's event or the queue's next blocking call
/// throws, unless `on_bad` is `BadIndex::skip`. Throws if `offsets` is empty, or if an offset cannot hold
/// `keys.size()`. Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp segmented_sort
template <QueueOrAsync On, AlgorithmRange Keys, IntegerRange Offsets>
auto segmented_sort(const On& on, const Keys& keys, const Offsets& offsets,
                    const OrderFor<typename Keys::value_type>& order = {}, BadIndex on_bad = BadIndex::report) {
    return detail::result_of<On>(detail::run_segmented_sort(on, detail::operand("the keys", keys),
                                                            detail::operand("the offsets", offsets), order, on_bad));
}

/// \cond
CLEAT_MISUSE_FALLBACK("write segmented_reduce(queue, in, offsets, out, initial, op), where op is cleat::plus, "
                      "cleat::min, cleat::max or OpenCL C such as \"a * b\"")
void segmented_reduce(...) = delete;
CLEAT_MISUSE_FALLBACK(
    "write segmented_sort(queue, keys, offsets, less), with offsets of an integer type and any comparison in OpenCL C")
void segmented_sort(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/segmented.ipp>
#endif
