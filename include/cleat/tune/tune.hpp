/// \file
/// Finds the fastest values for a source's definitions.
#pragma once

#include <cleat/runtime/queue.hpp>
#include <cleat/tune/variant.hpp>

#include <functional>

namespace cleat::inline CLEAT_ABI {

/// Where a search stands after one more variant.
struct TuneProgress {
    std::size_t tried = 0;   ///< So far.
    std::size_t planned = 0; ///< In all, if the time lasts.
    Variant latest{};        ///< The one just tried.
    std::string failure{};   ///< Why that was passed over; empty if it was not.
    Variant best{};          ///< So far. Its time is 0 until one has worked.
};

/// How `tune` searches.
struct TuneOptions {
    /// With one, the result is kept in the disk cache, for this device, driver, source, flags and lists. It should tell
    /// apart whatever else matters, such as sizes.
    std::string name{};
    std::function<void(const Queue&)> prepare{};  ///< Runs untimed before each of the many runs.
    std::function<bool(const Queue&)> check{};    ///< Whether a variant's first run gave the right result.
    std::string flags{};                          ///< The compiler's options.
    std::function<bool(const Variant&)> filter{}; ///< Whether a variant is worth building.
    /// No variant is begun after it, once one has worked. By default a minute, and none for up to 64 variants.
    std::optional<std::chrono::duration<double>> time_limit{};
    /// Is told of each variant. Without it, progress is shown on standard error if that is a terminal.
    std::function<void(const TuneProgress&)> progress{};
};

/// Builds a source with each name defined as one of its values, and returns the variant for which `work(timed,
/// variant)` takes the device least time. That must give its commands to `timed`, and runs many times. Blocks.
///
/// It tries all of up to 64 variants. Of more it tries a fifth, from 64 to 400, each chosen by the times before it.
/// One that does not build, throws an `Error` or fails the check is passed over, and if all are, the `Error` says why.
/// Throws too for an empty list, and for a name that is no identifier or is given twice.
[[nodiscard]] Variant tune(const Queue& queue, const Source& source, const std::vector<Choices>& choices,
                           const std::function<void(const Queue&, const Variant&)>& work,
                           const TuneOptions& options = {});

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/tune/impl/tune.ipp>
#endif
