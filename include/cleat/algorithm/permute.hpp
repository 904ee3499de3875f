/// \file
/// Algorithms that rearrange elements of any type.
#pragma once

#include <cleat/algorithm/bad_index.hpp>
#include <cleat/algorithm/snippet.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

Event run_gather(AnyQueue on, const Operand& indices, const Operand& in, const Operand& out, BadIndex on_bad);
Event run_scatter(AnyQueue on, const Operand& in, const Operand& indices, const Operand& out, BadIndex on_bad);
Event run_reverse(AnyQueue on, const Operand& data);

} // namespace detail

/// Sets `out[i]` to `in[indices[i]]`. Does not block. Where an index is out of range, `out[i]` keeps its value, and
/// unless `on_bad` is `BadIndex::skip` the call's event or the queue's next blocking call throws. Throws if `indices`
/// and `out` differ in size, or if the index type cannot hold the last index of `in`.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp gather
template <QueueOrAsync On, IntegerRange Indices, DataRange In, RangeLike<In> Out>
auto gather(const On& on, const Indices& indices, const In& in, const Out& out, BadIndex on_bad = BadIndex::report) {
    return detail::result_of<On>(detail::run_gather(on, detail::operand("the indices", indices), detail::input(in),
                                                    detail::output(out), on_bad));
}

/// Sets `out[indices[i]]` to `in[i]`. If an index occurs several times, any one of its elements may be stored.
/// Does not block. An element whose index is out of range is not stored, and unless `on_bad` is `BadIndex::skip` the
/// call's event or the queue's next blocking call throws. Throws if `indices` and `in` differ in size, or if the index
/// type is too narrow to give each element its own place.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp scatter
template <QueueOrAsync On, DataRange In, IntegerRange Indices, RangeLike<In> Out>
auto scatter(const On& on, const In& in, const Indices& indices, const Out& out, BadIndex on_bad = BadIndex::report) {
    return detail::result_of<On>(detail::run_scatter(on, detail::input(in), detail::operand("the indices", indices),
                                                     detail::output(out), on_bad));
}

/// Reverses the elements in place. Does not block.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp reverse
template <QueueOrAsync On, DataRange Data>
auto reverse(const On& on, const Data& data) {
    return detail::result_of<On>(detail::run_reverse(on, detail::operand("the data", data)));
}

/// \cond
CLEAT_MISUSE_FALLBACK(
    "write gather(queue, indices, in, out), with indices of an integer type and in and out of one type")
void gather(...) = delete;
CLEAT_MISUSE_FALLBACK(
    "write scatter(queue, in, indices, out), with indices of an integer type and in and out of one type")
void scatter(...) = delete;
CLEAT_MISUSE_FALLBACK("write reverse(queue, buffer)")
void reverse(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/permute.ipp>
#endif
