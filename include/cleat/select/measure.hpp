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

/// Measures and returns a device's fp32 operations per second. It can serve as `Requirements::score`. Blocks for a
/// build and about half a second more. Throws an `Error` if the device cannot run the kernel.
[[nodiscard]] double measured_fp32(const Device& device);

/// Measures and returns a device's fp64 operations per second, or 0 if the device lacks `double`. Blocks and throws as
/// `measured_fp32` does.
[[nodiscard]] double measured_fp64(const Device& device);

/// Measures a device's fp32 and fp64 rates and its bandwidth, with short kernels in a new context and up to 512 MiB of
/// the device's memory. Blocks for the builds and one or two seconds more. Throws an `Error` if the device cannot run
/// the kernels.
[[nodiscard]] Measurement measure(const Device& device);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/select/impl/measure.ipp>
#endif
