/// \file
/// Moves the elements that pass a test to the front.
#pragma once

#include <cleat/algorithm/scratch.hpp>
#include <cleat/algorithm/snippet.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

Event run_partition(Form on, const Operand& data, SnippetView predicate, const Result& count);

} // namespace detail

namespace named_only {

/// Moves the elements for which a snippet over `x` and `i` is true before the others. Both keep their order.
/// Blocks and returns how many pass, or with `queue.async(...)` returns a `Future` of it.
template <QueueOrAsync On, AlgorithmRange Data>
auto partition(const On& on, const Data& data, detail::SnippetView predicate) {
    return detail::value_of<std::size_t, On>([&](const detail::Result& count) {
        return detail::run_partition(on, detail::operand("the data", data), predicate, count);
    });
}

/// \cond
CLEAT_MISUSE_HINT("write partition(queue, buffer, predicate) with the predicate in OpenCL C, such as \"x > 0\"",
                  class = void)
void partition(...) = delete;
/// \endcond

} // namespace named_only

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/partition.ipp>
#endif
