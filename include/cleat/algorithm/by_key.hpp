/// \file
/// Algorithms on each run of equal neighbouring keys. Their last argument, `equal`, is a snippet that says whether the
/// neighbours `a` and `b` are equal. It is optional for scalar keys.
#pragma once

#include <cleat/algorithm/comparison.hpp>
#include <cleat/algorithm/operation_for.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

Event run_unique_copy(AnyQueue on, const Operand& in, const Operand& out, const Comparison& equal, const Result& count);
Event run_unique(AnyQueue on, const Operand& data, const Comparison& equal, const Result& count);
Event run_reduce_by_key(AnyQueue on, const Operand& keys, const Operand& values, const Operand& keys_out,
                        const Operand& values_out, const AnyOperation& operation, const Comparison& equal,
                        const Result& count);
/// The scan is exclusive if `initial` is not null.
Event run_scan_by_key(AnyQueue on, const Operand& keys, const Operand& in, const Operand& out, const void* initial,
                      const AnyOperation& operation, const Comparison& equal);

} // namespace detail

/// Copies the first element of each run of equal elements to the start of `out`. Blocks and returns the number of runs
/// as a `std::size_t`, or with `queue.async(...)` returns a `Future<std::size_t>`. If the runs do not fit in `out`, the
/// call or the `Future` throws an `Error` that gives the length needed. Throws if `out` overlaps `in`.
///
/// \snippet algorithm.cpp unique_copy
template <QueueOrAsync On, AlgorithmRange In, RangeLike<In> Out>
[[nodiscard]] auto unique_copy(const On& on, const In& in, const Out& out,
                               const ComparisonFor<typename In::value_type>& equal = {}) {
    return detail::value_of<std::size_t, On>([&](const detail::Result& result) {
        return detail::run_unique_copy(on, detail::input(in), detail::output(out), equal, result);
    });
}

/// Keeps the first element of each run of equal elements, and moves those elements to the front. The elements after
/// them keep their values. Blocks and returns the number of runs as a `std::size_t`, or with `queue.async(...)` returns
/// a `Future<std::size_t>`. Throws if the device needs a second copy of the data and has no memory for it.
///
/// \snippet algorithm.cpp unique
template <QueueOrAsync On, AlgorithmRange Data>
auto unique(const On& on, const Data& data, const ComparisonFor<typename Data::value_type>& equal = {}) {
    return detail::value_of<std::size_t, On>([&](const detail::Result& result) {
        return detail::run_unique(on, detail::operand("the data", data), equal, result);
    });
}

/// For each run of equal keys, writes the run's first key to `keys_out` and its combined values to `values_out`. The
/// values are combined in the element type of `values_out`. Blocks and returns the number of runs as a `std::size_t`,
/// or with `queue.async(...)` returns a `Future<std::size_t>`. If the runs do not fit in an output, the call or the
/// `Future` throws an `Error` that gives the length needed. Throws if `keys` and `values` differ in size, or if an
/// output overlaps another range.
///
/// \snippet algorithm.cpp reduce_by_key
template <QueueOrAsync On, AlgorithmRange Keys, AlgorithmRange In, RangeLike<Keys> KeysOut, AlgorithmRange Out>
[[nodiscard]] auto reduce_by_key(const On& on, const Keys& keys, const In& values, const KeysOut& keys_out,
                                 const Out& values_out, const OperationOn<Out>& operation = OperationOn<Out>::sum(),
                                 const ComparisonFor<typename Keys::value_type>& equal = {}) {
    detail::check_converts<typename In::value_type, typename Out::value_type>();
    return detail::value_of<std::size_t, On>([&](const detail::Result& result) {
        return detail::run_reduce_by_key(on, detail::operand("the keys", keys), detail::operand("the values", values),
                                         detail::operand("the output of keys", keys_out),
                                         detail::operand("the output of values", values_out), operation, equal, result);
    });
}

/// Computes an `inclusive_scan` of each run of equal keys separately. Does not block.
/// Throws if the sizes differ. `out` may be the same elements as `in`, and any other overlap with `out` throws.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp inclusive_scan_by_key
template <QueueOrAsync On, AlgorithmRange Keys, AlgorithmRange In, AlgorithmRange Out>
auto inclusive_scan_by_key(const On& on, const Keys& keys, const In& in, const Out& out,
                           const OperationOn<Out>& operation = OperationOn<Out>::sum(),
                           const ComparisonFor<typename Keys::value_type>& equal = {}) {
    detail::check_converts<typename In::value_type, typename Out::value_type>();
    return detail::result_of<On>(detail::run_scan_by_key(on, detail::operand("the keys", keys), detail::input(in),
                                                         detail::output(out), nullptr, operation, equal));
}

/// Computes an `exclusive_scan` of each run of equal keys separately, starting each run from `initial`. Does not block.
/// Throws if the sizes differ. `out` may be the same elements as `in`, and any other overlap with `out` throws.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp exclusive_scan_by_key
template <QueueOrAsync On, AlgorithmRange Keys, AlgorithmRange In, AlgorithmRange Out>
auto exclusive_scan_by_key(const On& on, const Keys& keys, const In& in, const Out& out,
                           const CheckedValue<typename Out::value_type>& initial = {},
                           const OperationOn<Out>& operation = OperationOn<Out>::sum(),
                           const ComparisonFor<typename Keys::value_type>& equal = {}) {
    detail::check_converts<typename In::value_type, typename Out::value_type>();
    const typename Out::value_type& first = initial;
    return detail::result_of<On>(detail::run_scan_by_key(on, detail::operand("the keys", keys), detail::input(in),
                                                         detail::output(out), &first, operation, equal));
}

/// \cond
CLEAT_MISUSE_FALLBACK("write unique_copy(queue, in, out, equal) on buffers of one type, with any equality in OpenCL C, "
                      "such as \"a.x == b.x\"")
void unique_copy(...) = delete;
CLEAT_MISUSE_FALLBACK("write unique(queue, buffer, equal) with any equality in OpenCL C, such as \"a.x == b.x\"")
void unique(...) = delete;
CLEAT_MISUSE_FALLBACK("write reduce_by_key(queue, keys, values, keys_out, values_out, op), where op is cleat::plus, "
                      "cleat::min, cleat::max or OpenCL C such as \"a * b\"")
void reduce_by_key(...) = delete;
CLEAT_MISUSE_FALLBACK("write inclusive_scan_by_key(queue, keys, in, out, op), where op is cleat::plus, cleat::min, "
                      "cleat::max or OpenCL C such as \"a * b\"")
void inclusive_scan_by_key(...) = delete;
CLEAT_MISUSE_FALLBACK("write exclusive_scan_by_key(queue, keys, in, out, initial, op), where op is cleat::plus, "
                      "cleat::min, cleat::max or OpenCL C such as \"a * b\"")
void exclusive_scan_by_key(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/by_key.ipp>
#endif
