/// \file
/// Algorithms that compute a value, or run statements, for each index.
#pragma once

#include <cleat/algorithm/transform.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

Event run_iota(AnyQueue on, const Operand& out, const void* first);
Event run_for_each(AnyQueue on, std::size_t count, SnippetView statements);

} // namespace detail

/// Sets `out[i]` to `first + i`. Integers wrap around on overflow. Does not block.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp iota
template <QueueOrAsync On, ScalarRange Out>
requires(!std::is_same_v<typename Out::value_type, bool>) auto iota(
    const On& on, const Out& out, const CheckedValue<typename Out::value_type>& first = {}) {
    const typename Out::value_type& value = first;
    return detail::result_of<On>(detail::run_iota(on, detail::output(out), &value));
}

/// Sets `out[i]` to the value of `function`, a snippet of OpenCL C over the index `i`. Does not block.
/// Throws a `BuildError` if the snippet does not compile.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp generate
template <QueueOrAsync On, AlgorithmRange Out>
auto generate(const On& on, const Out& out, SnippetView function) {
    return detail::result_of<On>(
        detail::run_transform("generate", on, nullptr, nullptr, detail::output(out), function));
}

/// Runs statements of OpenCL C exactly once for each `i` below `count`, in any order. The statements access memory
/// through `Snippet::with` and `Snippet::writing`, and their indices are not checked.
/// Does not block. Throws a `BuildError` if the statements do not compile.
/// Returns nothing, or with `queue.async(...)` an `Event`.
///
/// \snippet algorithm.cpp for_each
template <QueueOrAsync On>
auto for_each(const On& on, Size count, SnippetView statements) {
    return detail::result_of<On>(detail::run_for_each(on, count, statements));
}

/// \cond
CLEAT_MISUSE_FALLBACK("write iota(queue, buffer, first), for a buffer of numbers")
void iota(...) = delete;
CLEAT_MISUSE_FALLBACK("write generate(queue, buffer, function) with the function in OpenCL C, such as \"2 * i\"")
void generate(...) = delete;
CLEAT_MISUSE_FALLBACK("write for_each(queue, count, cleat::Snippet{\"p[i] += 1;\"}.writing(\"p\", buffer))")
void for_each(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/generate.ipp>
#endif
