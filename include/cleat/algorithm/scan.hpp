/// \file
/// Prefix sums.
#pragma once

#include <cleat/algorithm/operation_for.hpp>
#include <cleat/program/kernel.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// The scan is exclusive if `initial` is not null.
Event run_plain_scan(AnyQueue on, const Operand& in, const Operand& out, const void* initial,
                     const AnyOperation& operation);

} // namespace detail

/// Sets `out[i]` to the elements up to and including `in[i]`, combined in order in the element type of `out`.
/// Does not block. Throws if the sizes differ, or if `out` overlaps `in` without being the same elements. Throws a
/// `BuildError` if the snippet does not compile.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp inclusive_scan
template <QueueOrAsync On, AlgorithmRange In, AlgorithmRange Out>
auto inclusive_scan(const On& on, const In& in, const Out& out,
                    const OperationOn<Out>& operation = OperationOn<Out>::sum()) {
    detail::check_converts<typename In::value_type, typename Out::value_type>();
    return detail::result_of<On>(
        detail::run_plain_scan(on, detail::input(in), detail::output(out), nullptr, operation));
}

/// Sets `out[i]` to `initial` and the elements before `in[i]`, combined in order in the element type of `out`.
/// Does not block. Throws as `inclusive_scan` does.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp exclusive_scan
template <QueueOrAsync On, AlgorithmRange In, AlgorithmRange Out>
auto exclusive_scan(const On& on, const In& in, const Out& out,
                    const CheckedValue<typename Out::value_type>& initial = {},
                    const OperationOn<Out>& operation = OperationOn<Out>::sum()) {
    detail::check_converts<typename In::value_type, typename Out::value_type>();
    const typename Out::value_type& first = initial;
    return detail::result_of<On>(detail::run_plain_scan(on, detail::input(in), detail::output(out), &first, operation));
}

/// \cond
CLEAT_MISUSE_FALLBACK("write inclusive_scan(queue, in, out, op) on buffers, where op is cleat::plus, cleat::min, "
                      "cleat::max or OpenCL C such as \"a * b\"")
void inclusive_scan(...) = delete;
CLEAT_MISUSE_FALLBACK("write exclusive_scan(queue, in, out, initial, op) on buffers, where op is cleat::plus, "
                      "cleat::min, cleat::max or OpenCL C such as \"a * b\"")
void exclusive_scan(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/scan.ipp>
#endif
