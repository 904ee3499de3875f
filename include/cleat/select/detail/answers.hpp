/// \file
/// Decides which of a driver's answers to believe, and how much of the peak the driver reaches.
#pragma once

#include <cleat/select/detail/architecture/architecture.hpp>
#include <cleat/select/driver_kind.hpp>

namespace cleat::inline CLEAT_ABI::detail {

enum class Plausibility {
    plausible,
    doubtful,    ///< The answer may be wrong, but is used because nothing better is known.
    placeholder, ///< The driver is known to give this answer when it cannot tell.
    absurd,      ///< No working driver gives this answer.
};

/// A layer cannot learn the count of units: OpenCLOn12's device.cpp and Mesa's zink_screen.c report 1 for every GPU,
/// and clvk's device_properties.cpp knows only a few phones. Mesa's freedreno_screen.c reports 9999.
CLEAT_SETUP inline Plausibility judge_units(const DeviceFacts& facts, const Architecture& chip) {
    if (driver_kind(facts) == DriverKind::layer ||
        (is_mesa(facts) && facts.compute_units == 9999 && chip.named_units != 0))
        return Plausibility::placeholder;
    return facts.compute_units == 0 || facts.compute_units > chip.most_units ? Plausibility::absurd
                                                                             : Plausibility::plausible;
}

/// Whether the driver reports this same clock for every chip of a maker.
CLEAT_SETUP inline bool is_fixed_clock(const DeviceFacts& facts) {
    struct Row {
        Vendor vendor;
        unsigned mhz;
    };
    constexpr Row mesa_rows[] = {
        {Vendor::nvidia, 512}, // nv50_screen.c, nvc0_screen.c
        {Vendor::arm, 800},    // pan_screen.c
    };
    for (const Row& row : mesa_rows)
        if (is_mesa(facts) && vendor_of(facts) == row.vendor && facts.clock_mhz == row.mhz)
            return true;
    return driver_of(facts.platform) == Driver::beignet; // cl_device_id.c
}

/// AMD's cards may report their current clock, which under a light load is between the idle and the working clock.
CLEAT_SETUP inline bool may_be_present_clock(const DeviceFacts& facts, const Architecture& chip) {
    return vendor_of(facts) == Vendor::amd && !runs_on_cpu(facts) && !facts.shares_host_memory.value_or(false) &&
           facts.clock_mhz < chip.typical_mhz * 2 / 3;
}

/// A clock of 0 is a placeholder and not absurd, because Intel's runtime reports 0 for most processors.
CLEAT_SETUP inline Plausibility judge_clock(const DeviceFacts& facts, const Architecture& chip) {
    if (driver_kind(facts) == DriverKind::layer || facts.clock_mhz <= chip.idle_mhz || is_fixed_clock(facts))
        return Plausibility::placeholder;
    if (facts.clock_mhz > (runs_on_cpu(facts) ? 8000U : 5000U))
        return Plausibility::absurd;
    return may_be_present_clock(facts, chip) ? Plausibility::doubtful : Plausibility::plausible;
}

/// A layer runs the same instructions as the driver below it, but compiles twice and may emulate built-in functions.
/// The figure is model-labelled.
inline constexpr double layer_efficiency = 0.75;

/// Returns the share of a GPU's speed that its driver reaches. This also ranks the maker's driver first when a GPU has
/// several drivers.
CLEAT_SETUP inline double driver_efficiency(const DeviceFacts& facts) {
    if (driver_kind(facts) == DriverKind::layer)
        return layer_efficiency;
    switch (runs_on_cpu(facts) ? Driver::other : driver_of(facts.platform)) {
    case Driver::beignet:
    case Driver::clover: return 0.6;
    case Driver::rusticl:
    case Driver::pocl: return 0.8;
    case Driver::apple: return 0.85;
    default: return 1;
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
