/// \file
/// Moves the elements that satisfy a predicate to the front, or removes them.
#pragma once

#include <cleat/algorithm/predicate.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

Event run_partition(AnyQueue on, const Operand& data, const Predicate& predicate, const Result& count);
Event run_remove_if(AnyQueue on, const Operand& data, const Predicate& predicate, const Result& count);

} // namespace detail

/// Moves the elements that satisfy `predicate` before the other elements. Both parts keep their order. The predicate is
/// a snippet over the element `x` and its index `i`. Blocks and returns the size of the first part as a `std::size_t`,
/// or with `queue.async(...)` returns a `Future<std::size_t>`. Throws if there is no memory for a second copy of the
/// data.
///
/// \snippet algorithm.cpp partition
template <QueueOrAsync On, AlgorithmRange Data>
auto partition(const On& on, const Data& data, const PredicateView& predicate) {
    return detail::value_of<std::size_t, On>([&](const detail::Result& count) {
        return detail::run_partition(on, detail::operand("the data", data), predicate, count);
    });
}

/// Removes the elements that satisfy `predicate`, and moves the other elements to the front, in order. The elements
/// after those keep their values. The predicate is a snippet over the element `x` and its index `i`. Blocks and returns
/// the number of elements that remain as a `std::size_t`, or with `queue.async(...)` returns a `Future<std::size_t>`.
/// Throws if the device needs a second copy of the data and has no memory for it.
///
/// \snippet algorithm.cpp remove_if
template <QueueOrAsync On, AlgorithmRange Data>
auto remove_if(const On& on, const Data& data, const PredicateView& predicate) {
    return detail::value_of<std::size_t, On>([&](const detail::Result& count) {
        return detail::run_remove_if(on, detail::operand("the data", data), predicate, count);
    });
}

/// \cond
CLEAT_MISUSE_FALLBACK("write remove_if(queue, buffer, predicate) with the predicate in OpenCL C, such as \"x < 0\"")
void remove_if(...) = delete;
CLEAT_MISUSE_FALLBACK("write partition(queue, buffer, predicate) with the predicate in OpenCL C, such as \"x > 0\"")
void partition(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/partition.ipp>
#endif
