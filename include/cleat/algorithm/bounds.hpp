/// \file
/// Binary searches for many elements at once in a sorted range.
#pragma once

#include <cleat/algorithm/comparison.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

Event run_bound(AnyQueue on, const Operand& sorted, const Operand& wanted, const Operand& indices,
                const Comparison& order, bool upper);

} // namespace detail

/// Sets `indices[i]` to the index of the first element of `sorted` that is not before `wanted[i]`, or to
/// `sorted.size()` if there is none. `order` is a `SortOrder`, or a snippet that says whether `a` is before `b`.
/// Does not block. Throws if `indices` and `wanted` differ in size, or if an index cannot hold `sorted.size()`.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp lower_bound
template <QueueOrAsync On, AlgorithmRange Sorted, RangeLike<Sorted> Wanted, IntegerRange Indices>
auto lower_bound(const On& on, const Sorted& sorted, const Wanted& wanted, const Indices& indices,
                 const OrderFor<typename Sorted::value_type>& order = {}) {
    return detail::result_of<On>(detail::run_bound(on, detail::operand("the sorted input", sorted),
                                                   detail::operand("the wanted elements", wanted),
                                                   detail::operand("the indices", indices), order, false));
}

/// Sets `indices[i]` to the index of the first element of `sorted` that is after `wanted[i]`, or to `sorted.size()` if
/// there is none. `order` is a `SortOrder`, or a snippet that says whether `a` is before `b`.
/// Does not block. Throws if `indices` and `wanted` differ in size, or if an index cannot hold `sorted.size()`.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp upper_bound
template <QueueOrAsync On, AlgorithmRange Sorted, RangeLike<Sorted> Wanted, IntegerRange Indices>
auto upper_bound(const On& on, const Sorted& sorted, const Wanted& wanted, const Indices& indices,
                 const OrderFor<typename Sorted::value_type>& order = {}) {
    return detail::result_of<On>(detail::run_bound(on, detail::operand("the sorted input", sorted),
                                                   detail::operand("the wanted elements", wanted),
                                                   detail::operand("the indices", indices), order, true));
}

/// \cond
CLEAT_MISUSE_FALLBACK(
    "write lower_bound(queue, sorted, wanted, indices), with two buffers of one type and one of integers")
void lower_bound(...) = delete;
CLEAT_MISUSE_FALLBACK(
    "write upper_bound(queue, sorted, wanted, indices), with two buffers of one type and one of integers")
void upper_bound(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/bounds.ipp>
#endif
