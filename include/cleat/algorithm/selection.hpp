/// \file
/// Finds the elements that a sort would put at some positions, in less time than the sort takes.
#pragma once

#include <cleat/algorithm/comparison.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

Event run_top_k(AnyQueue on, const Operand& in, const Operand& values, const Operand& indices, const Comparison& order);
Event run_nth_value(AnyQueue on, const Operand& in, std::size_t position, const Comparison& order, const Result& value);

} // namespace detail

/// Writes the first `values.size()` elements that `sort` would give to `values`, and their indices in `in` to
/// `indices`. Of equal elements, the earlier comes first. `order` is a `SortOrder`, or a snippet that says whether `a`
/// is before `b`. By default, the greatest scalars are found. Does not block. Throws if the outputs differ in size or
/// are longer than `in`, if they overlap another range, or if an index cannot hold the last index of `in`. Returns
/// nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp top_k
template <QueueOrAsync On, AlgorithmRange In, RangeLike<In> Values, IntegerRange Indices>
auto top_k(const On& on, const In& in, const Values& values, const Indices& indices,
           const OrderFor<typename In::value_type>& order = SortOrder::descending) {
    return detail::result_of<On>(detail::run_top_k(on, detail::input(in), detail::operand("the values", values),
                                                   detail::operand("the indices", indices), order));
}

/// Returns the element that `sort` would put at `position`, and leaves `in` unchanged. `order` is a `SortOrder`, or a
/// snippet that says whether `a` is before `b`.
/// Blocks and returns the element, or with `queue.async(...)` returns a `Future` of the element. Throws unless
/// `position` is less than `in.size()`.
///
/// \snippet algorithm.cpp nth_value
template <QueueOrAsync On, AlgorithmRange In>
[[nodiscard]] auto nth_value(const On& on, const In& in, Size position,
                             const OrderFor<typename In::value_type>& order = {}) {
    return detail::value_of<typename In::value_type, On>([&](const detail::Result& value) {
        return detail::run_nth_value(on, detail::input(in), position, order, value);
    });
}

/// \cond
CLEAT_MISUSE_FALLBACK(
    "write top_k(queue, in, values, indices, order), with values of the input's type and indices of an integer type")
void top_k(...) = delete;
CLEAT_MISUSE_FALLBACK(
    "write nth_value(queue, buffer, position, less) with any comparison in OpenCL C, such as \"a.x < b.x\"")
void nth_value(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/selection.ipp>
#endif
