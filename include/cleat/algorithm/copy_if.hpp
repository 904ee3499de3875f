/// \file
/// Copies the elements that satisfy a predicate.
#pragma once

#include <cleat/algorithm/operation.hpp>
#include <cleat/algorithm/predicate.hpp>
#include <cleat/program/kernel.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

Event run_copy_if(AnyQueue on, const Operand& in, const Operand& out, const Predicate& predicate, const Result& count);

} // namespace detail

/// Copies the elements that satisfy `predicate` to the start of `out`, in order. The predicate is a snippet of OpenCL C
/// over the element `x` and its index `i`. Blocks and returns the number of elements copied as a `std::size_t`, or with
/// `queue.async(...)` returns a `Future<std::size_t>`. If the elements do not fit in `out`, it copies those that fit,
/// and the call or the `Future` throws an `Error` that gives the length needed. Throws if `out` overlaps `in`, and
/// throws a `BuildError` if the snippet does not compile.
///
/// \snippet algorithm.cpp copy_if
template <QueueOrAsync On, AlgorithmRange In, RangeLike<In> Out>
[[nodiscard]] auto copy_if(const On& on, const In& in, const Out& out, const PredicateView& predicate) {
    return detail::value_of<std::size_t, On>([&](const detail::Result& count) {
        return detail::run_copy_if(on, detail::input(in), detail::output(out), predicate, count);
    });
}

/// Copies as `copy_if` does, and writes the number of elements that satisfy `predicate` to `count`. Does not block. If
/// the elements do not fit in `out`, it copies those that fit, and `count` is then more than `out.size()`. Throws for
/// an overlap or a snippet as `copy_if` does, and also unless `count` is one integer that can hold `in.size()`. Returns
/// nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp copy_if_into
template <QueueOrAsync On, AlgorithmRange In, RangeLike<In> Out, IntegerRange Count>
auto copy_if_into(const On& on, const In& in, const Out& out, const Count& count, const PredicateView& predicate) {
    return detail::result_of<On>(detail::run_copy_if(on, detail::input(in), detail::output(out), predicate,
                                                     detail::operand("the count", count)));
}

/// \cond
CLEAT_MISUSE_FALLBACK(
    "write copy_if_into(queue, in, out, count, predicate), with a buffer of one integer for the count")
void copy_if_into(...) = delete;
CLEAT_MISUSE_FALLBACK("write copy_if(queue, in, out, predicate) on buffers of one type, with the predicate in OpenCL "
                      "C, such as \"x > 0\"")
void copy_if(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/copy_if.ipp>
#endif
