/// \file
/// Algorithms that count elements or find an element.
#pragma once

#include <cleat/algorithm/comparison.hpp>
#include <cleat/algorithm/predicate.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

Event run_count_if(AnyQueue on, const Operand& in, const Predicate& predicate, const Result& count);
Event run_find_if(AnyQueue on, const Operand& in, const Predicate& predicate, const Result& index);
Event run_extreme(AnyQueue on, const Operand& in, const Comparison& less, bool greatest, const Result& index);

} // namespace detail

/// Returns the number of elements that satisfy `predicate`, a snippet over the element `x` and its index `i`. Blocks
/// and returns a `std::size_t`, or with `queue.async(...)` returns a `Future<std::size_t>`. Throws a `BuildError` if
/// the snippet does not compile.
///
/// \snippet algorithm.cpp count_if
template <QueueOrAsync On, AlgorithmRange In>
[[nodiscard]] auto count_if(const On& on, const In& in, const PredicateView& predicate) {
    return detail::value_of<std::size_t, On>(
        [&](const detail::Result& result) { return detail::run_count_if(on, detail::input(in), predicate, result); });
}

/// Returns the index of the first element that satisfies `predicate`, or `in.size()` if there is none. The predicate is
/// a snippet over the element `x` and its index `i`, and may also run for elements after the one found. Blocks and
/// returns a `std::size_t`, or with `queue.async(...)` returns a `Future<std::size_t>`. Throws a `BuildError` if the
/// snippet does not compile.
///
/// \snippet algorithm.cpp find_if
template <QueueOrAsync On, AlgorithmRange In>
[[nodiscard]] auto find_if(const On& on, const In& in, const PredicateView& predicate) {
    return detail::value_of<std::size_t, On>(
        [&](const detail::Result& result) { return detail::run_find_if(on, detail::input(in), predicate, result); });
}

/// Returns the index of the first least element. NaNs are ignored, and the result is `in.size()` if there is no other
/// element. `less` is a snippet that says whether `a` is less than `b`, and is optional for scalars. Blocks and returns
/// a `std::size_t`, or with `queue.async(...)` returns a `Future<std::size_t>`. Throws a `BuildError` if the snippet
/// does not compile.
///
/// \snippet algorithm.cpp min_element
template <QueueOrAsync On, AlgorithmRange In>
[[nodiscard]] auto min_element(const On& on, const In& in, const ComparisonFor<typename In::value_type>& less = {}) {
    return detail::value_of<std::size_t, On>(
        [&](const detail::Result& result) { return detail::run_extreme(on, detail::input(in), less, false, result); });
}

/// Returns the index of the first greatest element. NaNs are ignored, and the result is `in.size()` if there is no
/// other element. `less` is a snippet that says whether `a` is less than `b`, and is optional for scalars. Blocks and
/// returns a `std::size_t`, or with `queue.async(...)` returns a `Future<std::size_t>`. Throws a `BuildError` if the
/// snippet does not compile.
///
/// \snippet algorithm.cpp max_element
template <QueueOrAsync On, AlgorithmRange In>
[[nodiscard]] auto max_element(const On& on, const In& in, const ComparisonFor<typename In::value_type>& less = {}) {
    return detail::value_of<std::size_t, On>(
        [&](const detail::Result& result) { return detail::run_extreme(on, detail::input(in), less, true, result); });
}

/// \cond
CLEAT_MISUSE_FALLBACK("write count_if(queue, buffer, predicate) with the predicate in OpenCL C, such as \"x > 0\"")
void count_if(...) = delete;
CLEAT_MISUSE_FALLBACK("write find_if(queue, buffer, predicate) with the predicate in OpenCL C, such as \"x > 0\"")
void find_if(...) = delete;
CLEAT_MISUSE_FALLBACK("write min_element(queue, buffer, less) with any comparison in OpenCL C, such as \"a.x < b.x\"")
void min_element(...) = delete;
CLEAT_MISUSE_FALLBACK("write max_element(queue, buffer, less) with any comparison in OpenCL C, such as \"a.x < b.x\"")
void max_element(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/search.ipp>
#endif
