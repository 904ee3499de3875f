/// \file
/// One row of what a `Profiler` has measured.
#pragma once

#include <cleat/core/config.hpp>

#include <chrono>
#include <cstdint>
#include <string>

namespace cleat::inline CLEAT_ABI {

/// The total of all launches of one kernel, or of all transfers of one kind. The transfers of a named buffer have
/// totals of their own, such as `write a buffer "density"`.
struct CommandTotal {
    std::string name{};              ///< The kernel's name, or a kind of transfer such as "write a buffer".
    std::size_t count = 0;           ///< The number of commands.
    std::chrono::nanoseconds time{}; ///< The commands' total time on the device's clock.
    std::uint64_t items = 0;         ///< For a kernel, the total number of work-items.
    std::uint64_t bytes = 0;         ///< For a transfer, the total number of bytes.

    /// Returns the work-items or bytes per second, or 0 if no time was measured.
    [[nodiscard]] double rate() const noexcept {
        return time.count() > 0 ? 1e9 * static_cast<double>(items + bytes) / static_cast<double>(time.count()) : 0;
    }
};

} // namespace cleat::inline CLEAT_ABI
