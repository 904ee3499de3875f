/// \file
/// Measures a device's real rates by timing short kernels.
#pragma once

#include <cleat/program/kernel.hpp>

namespace cleat::inline CLEAT_ABI {

/// The best rates that a device reached.
struct Measurement {
    double fp32 = 0;      ///< Operations per second in single precision. A multiply-add counts as 2.
    double fp64 = 0;      ///< Operations per second in double precision; 0 if the device lacks `double`.
    double bandwidth = 0; ///< The bytes per second read from plus written to the device's own memory.
};

/// How `measure` uses the disk cache.
struct MeasureOptions {
    bool anew = false; ///< Whether to measure even if the cache has the rates. The new rates then replace those.
};

/// Returns a device's measured fp32 operations per second, which can serve as `Requirements::score`. The rate is kept
/// in the disk cache for that device and driver. Without a kept rate, it blocks for a build and about half a second
/// more. Throws an `Error` if the device cannot run the kernel.
[[nodiscard]] double measured_fp32(const Device& device);

/// Returns a device's measured fp64 operations per second, or 0 if the device lacks `double`. Keeps the rate, blocks
/// and throws as `measured_fp32` does.
[[nodiscard]] double measured_fp64(const Device& device);

/// Returns the measured bytes per second that a device reads from plus writes to its own memory. This score suits
/// kernels that are bound by memory, as most are. Keeps the rate, blocks and throws as `measure` does.
[[nodiscard]] double measured_bandwidth(const Device& device);

/// Returns a device's measured fp32 and fp64 rates and its bandwidth, which are kept in the disk cache for that device
/// and driver. Without kept rates, it runs short kernels in a new context with up to 512 MiB of the device's memory,
/// and blocks for the builds and one or two seconds more. Throws an `Error` if the device cannot run the kernels.
[[nodiscard]] Measurement measure(const Device& device, const MeasureOptions& options = {});

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/select/impl/measure.ipp>
#endif
