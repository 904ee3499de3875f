/// \file
/// A device's peak rate, as a pure function of its facts.
#pragma once

#include <cleat/select/driver_kind.hpp>

namespace cleat::inline CLEAT_ABI {

/// How far an estimate can be trusted, from least to most.
enum class FlopsConfidence {
    none, ///< An answer of the driver is absurd or missing. The device is ranked after all other hardware.
    low,  ///< The size comes from the name or the memory, or the architecture is unknown. It may be several times off.
    medium, ///< The driver reports the count of units, but their clock or their lanes are assumed.
    high,   ///< Every factor follows from the driver's answers.
};

/// Returns the name of a `FlopsConfidence`, such as "medium".
[[nodiscard]] std::string to_string(FlopsConfidence confidence);

/// A device's peak floating-point operations per second. A multiply-add counts as 2 operations.
struct FlopsEstimate {
    double fp32 = 0; ///< The peak in single precision.
    double fp64 = 0; ///< The peak in double precision; 0 if the device lacks `double`.
    /// The formula used, such as "132 SMs x 128 lanes x 2 x 1980 MHz (compute capability 9.0)".
    std::string basis{};
    bool guess = false;    ///< Whether a factor was assumed, and not derived from the driver's answers.
    double efficiency = 1; ///< The share of the peak that a tuned kernel tends to reach, under this driver.

    FlopsConfidence confidence = FlopsConfidence::high; ///< It is below `high` exactly when `guess` is set.
};

/// Estimates a device's peak rate from its facts, as units x lanes x 2 x clock. If the driver cannot count the units,
/// the estimate comes from the device's name and memory. `fp32` is positive for any facts.
[[nodiscard]] FlopsEstimate estimate_flops(const DeviceFacts& facts);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/select/impl/estimate.ipp>
#endif
