/// \file
/// The operations on two sorted ranges as sets. An element may be repeated, and each repeat counts on its own, as in
/// the standard library.
#pragma once

#include <cleat/algorithm/comparison.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// A key is matched if the other input has an equal key for it. Each flag keeps one kind of key.
struct SetOperation {
    const char* name;
    bool unmatched_first, matched_first, unmatched_second;
};

Event run_set_operation(AnyQueue on, const SetOperation& operation, const Operand& a, const Operand& b,
                        const Operand& out, const Comparison& order, const Result& count);

template <QueueOrAsync On, class A, class B, class Out>
auto set_operation(const On& on, const SetOperation& operation, const A& a, const B& b, const Out& out,
                   const Comparison& order) {
    return value_of<std::size_t, On>([&](const Result& count) {
        return run_set_operation(on, operation, detail::operand("the first input", a),
                                 detail::operand("the second input", b), detail::output(out), order, count);
    });
}

} // namespace detail

/// Writes the elements that are in `a` or in `b` to the start of `out`, in order. An element that is in both is taken
/// from `a`. Both inputs must be sorted by `order`, which is a `SortOrder` or a snippet that says whether `a` is before
/// `b`. Blocks and returns the number of elements written as a `std::size_t`, or with `queue.async(...)` returns a
/// `Future<std::size_t>`. If the elements do not fit in `out`, the call or the `Future` throws an `Error` that gives
/// the length needed. Throws if `out` overlaps an input.
///
/// \snippet algorithm.cpp set_union
template <QueueOrAsync On, AlgorithmRange A, RangeLike<A> B, RangeLike<A> Out>
[[nodiscard]] auto set_union(const On& on, const A& a, const B& b, const Out& out,
                             const OrderFor<typename A::value_type>& order = {}) {
    return detail::set_operation(on, {"set_union", true, true, true}, a, b, out, order);
}

/// Writes the elements of `a` that are also in `b` to the start of `out`, in order. The rules are those of `set_union`.
/// Blocks and returns the number of elements written as a `std::size_t`, or with `queue.async(...)` returns a
/// `Future<std::size_t>`.
///
/// \snippet algorithm.cpp set_intersection
template <QueueOrAsync On, AlgorithmRange A, RangeLike<A> B, RangeLike<A> Out>
[[nodiscard]] auto set_intersection(const On& on, const A& a, const B& b, const Out& out,
                                    const OrderFor<typename A::value_type>& order = {}) {
    return detail::set_operation(on, {"set_intersection", false, true, false}, a, b, out, order);
}

/// Writes the elements of `a` that are not in `b` to the start of `out`, in order. The rules are those of `set_union`.
/// Blocks and returns the number of elements written as a `std::size_t`, or with `queue.async(...)` returns a
/// `Future<std::size_t>`.
///
/// \snippet algorithm.cpp set_difference
template <QueueOrAsync On, AlgorithmRange A, RangeLike<A> B, RangeLike<A> Out>
[[nodiscard]] auto set_difference(const On& on, const A& a, const B& b, const Out& out,
                                  const OrderFor<typename A::value_type>& order = {}) {
    return detail::set_operation(on, {"set_difference", true, false, false}, a, b, out, order);
}

/// Writes the elements that are in only one of `a` and `b` to the start of `out`, in order. The rules are those of
/// `set_union`. Blocks and returns the number of elements written as a `std::size_t`, or with `queue.async(...)`
/// returns a `Future<std::size_t>`.
///
/// \snippet algorithm.cpp set_symmetric_difference
template <QueueOrAsync On, AlgorithmRange A, RangeLike<A> B, RangeLike<A> Out>
[[nodiscard]] auto set_symmetric_difference(const On& on, const A& a, const B& b, const Out& out,
                                            const OrderFor<typename A::value_type>& order = {}) {
    return detail::set_operation(on, {"set_symmetric_difference", true, false, true}, a, b, out, order);
}

/// \cond
CLEAT_MISUSE_FALLBACK("write set_union(queue, a, b, out, less) on buffers of one type, with any comparison in OpenCL C")
void set_union(...) = delete;
CLEAT_MISUSE_FALLBACK(
    "write set_intersection(queue, a, b, out, less) on buffers of one type, with any comparison in OpenCL C")
void set_intersection(...) = delete;
CLEAT_MISUSE_FALLBACK(
    "write set_difference(queue, a, b, out, less) on buffers of one type, with any comparison in OpenCL C")
void set_difference(...) = delete;
CLEAT_MISUSE_FALLBACK(
    "write set_symmetric_difference(queue, a, b, out, less) on buffers of one type, with any comparison in OpenCL C")
void set_symmetric_difference(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/sets.ipp>
#endif
