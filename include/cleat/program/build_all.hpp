/// \file
/// Builds many programs side by side.
#pragma once

#include <cleat/program/program.hpp>

#include <functional>

namespace cleat::inline CLEAT_ABI {

/// Is told that `done` of `total` programs have been built.
using BuildProgress = std::function<void(std::size_t done, std::size_t total)>;

/// Returns a program for each source, in the order of the sources. Builds them on one thread for each core, or loads
/// them from the disk cache, and blocks until all are made.
///
/// `progress` is called on the calling thread, once for each program. Without `progress`, the count is printed to
/// standard error if that is a terminal. After a failure no further build starts, and the error of the first source
/// that failed is thrown. A `BuildError` gives that source's index.
///
/// \snippet program.cpp build_all
[[nodiscard]] std::vector<Program> build_all(const Context& context, const std::vector<Source>& sources,
                                             const BuildOptions& options = {}, const BuildProgress& progress = {});

/// Returns a program for each element of a container of sources or texts, such as a `std::vector<std::string>`. Blocks
/// and throws as the call for a vector of sources does.
template <class Sources>
requires std::convertible_to<const typename Sources::value_type&, Source>
[[nodiscard]] std::vector<Program> build_all(const Context& context, const Sources& sources,
                                             const BuildOptions& options = {}, const BuildProgress& progress = {}) {
    return build_all(context, std::vector<Source>(sources.begin(), sources.end()), options, progress);
}

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/build_all.ipp>
#endif
