/// \file
/// Times short kernels for a device's real rates.
#pragma once

#include <cleat/program/kernel.hpp>

namespace cleat::inline CLEAT_ABI {

/// The best rates that a device reached.
struct Measurement {
    double fp32 = 0;      ///< Operations a second in single precision, a multiply-add counting 2.
    double fp64 = 0;      ///< In double precision; 0 where the device has none.
    double bandwidth = 0; ///< Bytes a second in its own memory, reads and writes added.
};

/// The fp32 rate that a device reaches; a `Requirements::score`. Blocks for about half a second, plus a build.
[[nodiscard]] double measured_fp32(const Device& device);

/// The same for fp64; 0 where the device has none.
[[nodiscard]] double measured_fp64(const Device& device);

/// Runs three short kernels in a context of its own, with up to 512 MiB of the device's memory. Blocks for one or two
/// seconds, plus their builds. Throws an `Error` where the device cannot run them.
[[nodiscard]] Measurement measure(const Device& device);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/select/impl/measure.ipp>
#endif
