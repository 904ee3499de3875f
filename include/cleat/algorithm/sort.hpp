/// \file
/// A stable radix sort.
#pragma once

#include <cleat/algorithm/detail/operand.hpp>
#include <cleat/algorithm/operation.hpp>
#include <cleat/algorithm/scratch.hpp>
#include <cleat/algorithm/sort_order.hpp>
#include <cleat/program/kernel.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI {

/// A `Buffer` or a `Slice` of scalars.
template <class R>
concept KeyRange = NumericRange<R> &&(type_of<typename R::value_type>.lanes == 1);

namespace detail {

/// Without values, `values` is `keys` again and `word` is 0.
Event run_sort(Form on, const Operand& keys, const Operand& values, std::size_t word, SortOrder order);

} // namespace detail

/// Sorts in place. Does not block. Floating-point keys ascend from -infinity to +infinity and then the NaNs; the two
/// zeros are equal, and so are all NaNs. No key's bits change. Throws if there is no room for a second copy.
template <QueueOrAsync On, KeyRange Keys>
auto sort(const On& on, const Keys& keys, SortOrder order = SortOrder::ascending) {
    const detail::Operand erased = detail::operand("the keys", keys);
    return detail::result_of<On>(detail::run_sort(on, erased, erased, 0, order));
}

/// Like `sort`, and each value, of any type, moves with its key. Throws if the sizes differ or the two overlap.
template <QueueOrAsync On, KeyRange Keys, DeviceRange Values>
auto sort_by_key(const On& on, const Keys& keys, const Values& values, SortOrder order = SortOrder::ascending) {
    constexpr std::size_t word = (std::min)(alignof(typename Values::value_type), sizeof(cl_ulong));
    return detail::result_of<On>(
        detail::run_sort(on, detail::operand("the keys", keys), detail::operand("the values", values), word, order));
}

/// \cond
CLEAT_SLIP("write sort(queue, buffer, cleat::SortOrder::descending), for a buffer of one of OpenCL C's scalar types",
           class = void)
void sort(...) = delete;
CLEAT_SLIP("write sort_by_key(queue, keys, values) on buffers, with keys of one of OpenCL C's scalar types",
           class = void)
void sort_by_key(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/sort.ipp>
#endif
