/// \file
/// Reductions, scans and sorts of each line along one axis.
#pragma once

#include <cleat/expression/expression.hpp>

namespace cleat::inline CLEAT_ABI {

/// Sets `out[k]` to `initial` and the elements of line k, combined in order in the element type of `out`.
/// Does not block. Throws unless `out` has one element for each line, or if `out` overlaps the input.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet expression.cpp reduce_along
template <QueueOrAsync On, class T, AlgorithmRange Out>
auto reduce_into(const On& on, const Along<T>& lines, const Out& out,
                 const CheckedValue<typename Out::value_type>& initial = {},
                 const OperationOn<Out>& operation = OperationOn<Out>::sum()) {
    detail::check_converts<T, typename Out::value_type>();
    const typename Out::value_type& first = initial;
    return detail::result_of<On>(detail::run_reduce_along(on, detail::range_node(lines.expression()), lines.axis(),
                                                          detail::output(out), &first, operation));
}

/// Sets `out[k]` to the elements of line k, combined in order with no initial value.
/// Does not block. Throws if the lines are empty, unless `out` has one element for each line, or if `out` overlaps the
/// input. Returns nothing, or with `queue.async(...)` an `Event`.
template <QueueOrAsync On, class T, AlgorithmRange Out>
auto reduce_into(const On& on, const Along<T>& lines, const Out& out, const OperationOn<Out>& operation) {
    detail::check_converts<T, typename Out::value_type>();
    return detail::result_of<On>(detail::run_reduce_along(on, detail::range_node(lines.expression()), lines.axis(),
                                                          detail::output(out), nullptr, operation));
}

/// Computes an `inclusive_scan` of each line. `out` gets the results in the row-major order of the input.
/// Does not block. Throws if the sizes differ, or if `out` overlaps the input without being the same elements.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet expression.cpp scan_along
template <QueueOrAsync On, class T, AlgorithmRange Out>
auto inclusive_scan(const On& on, const Along<T>& lines, const Out& out,
                    const OperationOn<Out>& operation = OperationOn<Out>::sum()) {
    detail::check_converts<T, typename Out::value_type>();
    return detail::result_of<On>(detail::run_scan_along(on, detail::range_node(lines.expression()), lines.axis(),
                                                        detail::range_node(out), nullptr, operation));
}

/// Computes an `exclusive_scan` of each line, starting each from `initial`. `out` gets the results in the row-major
/// order of the input. Does not block. Throws as `inclusive_scan` does. Returns nothing, or with `queue.async(...)` an
/// `Event`.
template <QueueOrAsync On, class T, AlgorithmRange Out>
auto exclusive_scan(const On& on, const Along<T>& lines, const Out& out,
                    const CheckedValue<typename Out::value_type>& initial = {},
                    const OperationOn<Out>& operation = OperationOn<Out>::sum()) {
    detail::check_converts<T, typename Out::value_type>();
    const typename Out::value_type& first = initial;
    return detail::result_of<On>(detail::run_scan_along(on, detail::range_node(lines.expression()), lines.axis(),
                                                        detail::range_node(out), &first, operation));
}

/// Sorts each line of a window in place, as `sort` does. `order` is a `SortOrder` or a comparison snippet.
/// Does not block. Throws if the expression is not a window.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet expression.cpp sort_along
template <QueueOrAsync On, class T>
auto sort(const On& on, const Along<T>& lines, const std::type_identity_t<OrderFor<T>>& order = {}) {
    return detail::result_of<On>(
        detail::run_sort_along(on, detail::range_node(lines.expression()), lines.axis(), nullptr, order));
}

/// Sorts each line of a window of keys, and moves each value with its key. The values are in the row-major order of the
/// keys. Does not block. Throws if the sizes differ, if the keys and the values overlap, or if either is an expression
/// that is not a window. Returns nothing, or with `queue.async(...)` an `Event`.
template <QueueOrAsync On, class T, AlgorithmRange Values>
auto sort_by_key(const On& on, const Along<T>& keys, const Values& values,
                 const std::type_identity_t<OrderFor<T>>& order = {}) {
    return detail::result_of<On>(detail::run_sort_along(on, detail::range_node(keys.expression()), keys.axis(),
                                                        detail::range_node(values), order));
}

/// \cond
CLEAT_MISUSE_HINT("there is one result for each line: write reduce_into(queue, e.along(axis), out)", class On, class T)
void reduce(const On&, const Along<T>&, ...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI
