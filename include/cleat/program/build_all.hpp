/// \file
/// Builds many programs side by side.
#pragma once

#include <cleat/program/program.hpp>

#include <functional>

namespace cleat::inline CLEAT_ABI {

/// Is told that `done` of `total` programs have been built.
using BuildProgress = std::function<void(std::size_t done, std::size_t total)>;

namespace detail {

struct BuildList {
    const Context& context;
    const BuildOptions& options;
    std::size_t count;
    const Source* sources;
    Program* programs; ///< Receives the results.
};

void build_in_parallel(const BuildList& builds, const BuildProgress& progress);

} // namespace detail

/// Returns a program for each element of a container of sources or texts, in the container's order. Builds them on one
/// thread for each core, or loads them from the disk cache, and blocks until all are made.
///
/// `progress` is called on the calling thread, once for each program. Without `progress`, the count is printed to
/// standard error if that is a terminal. After a failure no further build starts, and the error of the first source
/// that failed is thrown. A `BuildError` gives that source's index.
///
/// \snippet program.cpp build_all
template <class Sources = std::vector<Source>>
requires std::convertible_to<const typename Sources::value_type&, Source>
[[nodiscard]] std::vector<Program> build_all(const Context& context, const Sources& sources,
                                             const BuildOptions& options = {}, const BuildProgress& progress = {}) {
    const std::vector<Source> all(sources.begin(), sources.end());
    std::vector<Program> programs(all.size());
    detail::build_in_parallel({context, options, all.size(), all.data(), programs.data()}, progress);
    return programs;
}

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/build_all.ipp>
#endif
