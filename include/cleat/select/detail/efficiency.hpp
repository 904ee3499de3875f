/// \file
/// The speed of a GPU under each driver, relative to its maker's best driver.
#pragma once

#include <cleat/runtime/detail/drivers/recognise.hpp>
#include <cleat/select/driver_kind.hpp>

namespace cleat::inline CLEAT_ABI::detail {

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
