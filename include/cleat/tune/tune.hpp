/// \file
/// Finds the fastest values for a source's definitions.
#pragma once

#include <cleat/runtime/queue.hpp>
#include <cleat/tune/variant.hpp>

#include <functional>

namespace cleat::inline CLEAT_ABI {

/// The state of a search, as reported after each variant.
struct TuneProgress {
    std::size_t tried = 0;   ///< The number of variants tried so far.
    std::size_t planned = 0; ///< The number of variants that will be tried, unless the time limit is reached.
    Variant latest{};        ///< The variant that was just tried.
    std::string failure{};   ///< Why the latest variant was rejected, or empty if it worked.
    Variant best{};          ///< The fastest variant so far. Its time is 0 until a variant has worked.
};

/// How `tune` searches.
struct TuneOptions {
    /// If a name is given, the result is kept in the disk cache for this name, device, driver, source, flags and lists
    /// of values. The name should identify anything else that affects the result, such as the problem's size. A later
    /// call searches on if its filter allows other variants, or if it has more time than a search that was cut short.
    std::string name{};
    std::function<void(const Queue&)> prepare{}; ///< Is called before every run of the work, and is not timed.
    /// Is called after a variant's first run, and returns whether the result is right. A remembered winner is checked
    /// too. It needs a `prepare` that resets the output.
    std::function<bool(const Queue&)> check{};
    std::string flags{};                          ///< The compiler's options.
    std::function<bool(const Variant&)> filter{}; ///< Returns whether a variant is worth building.
    /// After this time no further variant is started, provided that one variant has worked. The default is one minute,
    /// or no limit if there are at most 64 variants.
    std::optional<std::chrono::duration<double>> time_limit{};
    /// Is called after each variant. If it is empty and standard error is a terminal, the progress is shown there.
    std::function<void(const TuneProgress&)> progress{};
};

/// Builds variants of `source`, in which each name of `choices` is defined as one of its values. Returns the variant
/// for which `work(timed, variant)` takes the least time on the device. `work` is called many times, and must enqueue
/// its commands on the queue `timed`. Blocks.
///
/// If there are at most 64 variants, all are tried. Otherwise a fifth of them are tried, but at least 64 and at most
/// 400, and the times measured so far guide the choice of the next variant.
///
/// A variant is rejected if it does not build, if `work` throws an `Error`, or if it fails the check. If all variants
/// are rejected, `tune` throws an `Error` that says why. If a process crashes or is stopped while it tries a variant,
/// later calls name that variant in the log and reject it.
///
/// `tune` also throws for an empty list of values, for a `check` with no `prepare`, and for a name that is not an
/// identifier, is given twice, or is redefined or never used by the source.
///
/// \snippet workspace.cpp tune
[[nodiscard]] Variant tune(const Queue& queue, const Source& source, const std::vector<Choices>& choices,
                           const std::function<void(const Queue&, const Variant&)>& work,
                           const TuneOptions& options = {});

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/tune/impl/tune.ipp>
#endif
