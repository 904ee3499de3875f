/// \file
/// A device's peak rate, as a pure function of its facts.
#pragma once

#include <cleat/select/driver_kind.hpp>

namespace cleat::inline CLEAT_ABI {

/// How far an estimate can be trusted, from least to most.
enum class FlopsConfidence {
    none, ///< An answer of the driver is absurd or missing. The device is ranked after all other hardware.
    low,  ///< The size comes from the name or the memory, or the architecture is unknown. It may be several times off.
    medium, ///< The driver counted the units, but their clock or their lanes are assumed.
    high,   ///< Every factor follows from the driver's answers.
};

/// Such as "medium".
[[nodiscard]] std::string to_string(FlopsConfidence confidence);

/// Peak floating-point operations a second, a multiply-add counting 2.
struct FlopsEstimate {
    double fp32 = 0;       ///< In single precision.
    double fp64 = 0;       ///< In double precision; 0 where the device has none.
    std::string basis{};   ///< Such as "132 SMs x 128 lanes x 2 x 1980 MHz (compute capability 9.0)".
    bool guess = false;    ///< Whether a factor was assumed, and not derived from the driver's answers.
    double efficiency = 1; ///< The share of the peak that a tuned kernel tends to reach, under this driver.

    FlopsConfidence confidence = FlopsConfidence::high; ///< Below `high` exactly where `guess` is set.
};

/// Estimates by architecture, as units x lanes x 2 x clock, or by name and memory where the driver cannot count the
/// units. Any facts give a positive `fp32`.
[[nodiscard]] FlopsEstimate estimate_flops(const DeviceFacts& facts);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/select/impl/estimate.ipp>
#endif
