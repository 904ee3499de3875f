/// \file
/// Stable sorts.
#pragma once

#include <cleat/algorithm/comparison.hpp>
#include <cleat/algorithm/operation.hpp>
#include <cleat/program/kernel.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// `values` may be null.
Event run_sort(AnyQueue on, const Operand& keys, const Operand* values, const Comparison& order);
Event run_argsort(AnyQueue on, const Operand& in, const Operand& indices, const Comparison& order);

} // namespace detail

/// Sorts scalars in place, stably. Floating-point keys ascend from -infinity to +infinity, followed by the NaNs. The
/// two zeros are equal, and all NaNs are equal. No key's bits change.
/// Does not block. Throws if there is no memory for a second copy of the keys.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp sort
template <QueueOrAsync On, ScalarRange Keys>
auto sort(const On& on, const Keys& keys, SortOrder order = SortOrder::ascending) {
    return detail::result_of<On>(
        detail::run_sort(on, detail::operand("the keys", keys), nullptr, {std::nullopt, order}));
}

/// Sorts in place, stably, by a snippet that says whether `a` is before `b`. If `less` is not a strict weak order, the
/// keys end up in an unspecified order.
/// Does not block. Throws if there is no memory for a second copy of the keys.
/// Returns nothing, or with `queue.async(...)` an `Event`.
template <QueueOrAsync On, AlgorithmRange Keys>
auto sort(const On& on, const Keys& keys, SnippetView less) {
    return detail::result_of<On>(detail::run_sort(on, detail::operand("the keys", keys), nullptr, {less}));
}

/// Sorts scalar keys as `sort` does, and moves each value with its key. The values may have any type.
/// Does not block. Throws if `keys` and `values` differ in size or overlap.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp sort_by_key
template <QueueOrAsync On, ScalarRange Keys, DataRange Values>
auto sort_by_key(const On& on, const Keys& keys, const Values& values, SortOrder order = SortOrder::ascending) {
    const detail::Operand moved = detail::operand("the values", values);
    return detail::result_of<On>(
        detail::run_sort(on, detail::operand("the keys", keys), &moved, {std::nullopt, order}));
}

/// Sorts keys by a snippet that says whether the key `a` is before the key `b`, and moves each value with its key.
/// Does not block. Throws if `keys` and `values` differ in size or overlap.
/// Returns nothing, or with `queue.async(...)` an `Event`.
template <QueueOrAsync On, AlgorithmRange Keys, DataRange Values>
auto sort_by_key(const On& on, const Keys& keys, const Values& values, SnippetView less) {
    const detail::Operand moved = detail::operand("the values", values);
    return detail::result_of<On>(detail::run_sort(on, detail::operand("the keys", keys), &moved, {less}));
}

/// Sets `indices[k]` to the index of the element that `sort` would put at position k, and leaves `in` unchanged.
/// `order` is a `SortOrder`, or a snippet that says whether `a` is before `b`. Does not block. Throws if the sizes
/// differ, or if an index cannot hold the last index of `in`. Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp argsort
template <QueueOrAsync On, AlgorithmRange In, IntegerRange Indices>
auto argsort(const On& on, const In& in, const Indices& indices, const OrderFor<typename In::value_type>& order = {}) {
    return detail::result_of<On>(
        detail::run_argsort(on, detail::input(in), detail::operand("the indices", indices), order));
}

/// \cond
CLEAT_MISUSE_FALLBACK(
    "write argsort(queue, in, indices, less), with indices of an integer type and any comparison in OpenCL C")
void argsort(...) = delete;
CLEAT_MISUSE_FALLBACK("write sort(queue, buffer, cleat::SortOrder::descending) for one of OpenCL C's scalar types, or "
                      "sort(queue, buffer, \"a.x < b.x\") for a vector or a CLEAT_STRUCT")
void sort(...) = delete;
CLEAT_MISUSE_FALLBACK("write sort_by_key(queue, keys, values) on buffers, with keys of one of OpenCL C's scalar types "
                      "or a last comparison such as \"a.x < b.x\"")
void sort_by_key(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/sort.ipp>
#endif
