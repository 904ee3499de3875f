/// \file
/// Copies the elements that pass a test.
#pragma once

#include <cleat/algorithm/detail/operand.hpp>
#include <cleat/algorithm/operation.hpp>
#include <cleat/algorithm/scratch.hpp>
#include <cleat/program/kernel.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

Event run_copy_if(Form on, const Operand& in, const Operand& out, std::string_view predicate, const HostResult& count);

} // namespace detail

/// Copies to the start of `out`, in order, the elements for which a snippet of OpenCL C over `x` and its index `i` is
/// true. Blocks and returns their number, or with `queue.async(...)` returns a `Future` of it.
/// Throws if `out` is shorter than `in` or overlaps it; a `BuildError` for a bad snippet.
template <QueueOrAsync On, NumericRange In, NumericRange Out>
requires SameDeviceType<typename In::value_type, typename Out::value_type>
[[nodiscard]] auto copy_if(const On& on, const In& in, const Out& out, std::string_view predicate) {
    return detail::value_of<std::size_t, On>([&](const detail::HostResult& count) {
        return detail::run_copy_if(on, detail::operand("the input", in), detail::operand("the output", out), predicate,
                                   count);
    });
}

/// \cond
CLEAT_SLIP("write copy_if(queue, in, out, predicate) on buffers of one type, with the predicate in OpenCL C, such as "
           "\"x > 0\"",
           class = void)
void copy_if(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/copy_if.ipp>
#endif
