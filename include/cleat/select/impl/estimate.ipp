#pragma once

#include <cleat/select/detail/architecture/amd.hpp>
#include <cleat/select/detail/architecture/cpu.hpp>
#include <cleat/select/detail/architecture/intel.hpp>
#include <cleat/select/detail/architecture/mobile.hpp>
#include <cleat/select/detail/architecture/nvidia.hpp>
#include <cleat/select/estimate.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

CLEAT_SETUP inline Architecture architecture_of(const DeviceFacts& facts) {
    if (driver_kind(facts) == DriverKind::simulator)
        return {.name = "simulator", .lanes = 1, .fp64_divisor = 1, .typical_mhz = 10, .guess = true};
    if (runs_on_cpu(facts))
        return cpu_architecture(facts);
    switch (vendor_of(facts)) {
    case Vendor::nvidia: return nvidia_architecture(facts);
    case Vendor::amd: return amd_architecture(facts);
    case Vendor::intel: return intel_architecture(facts);
    case Vendor::apple: return apple_architecture(facts);
    case Vendor::arm: return mali_architecture(facts);
    case Vendor::qualcomm: return adreno_architecture(facts);
    case Vendor::imagination: return powervr_architecture(facts);
    case Vendor::other: break;
    }
    return {.name = "unknown architecture", .lanes = 16, .efficiency = 0.5, .guess = true};
}

/// How a GPU fares under a driver that is not its maker's. It also makes the maker's driver win where both are there.
CLEAT_SETUP inline double driver_efficiency(const DeviceFacts& facts) {
    switch (runs_on_cpu(facts) ? Driver::other : driver_of(facts.platform)) {
    case Driver::clover: return 0.6;
    case Driver::rusticl:
    case Driver::pocl: return 0.8;
    case Driver::apple: return 0.85;
    default: return 1;
    }
}

} // namespace detail

CLEAT_INLINE FlopsEstimate estimate_flops(const DeviceFacts& facts) {
    constexpr unsigned impossible_mhz = 10000;
    const detail::Architecture chip = detail::architecture_of(facts);
    const bool counted = facts.compute_units != 0;
    const bool believed = facts.clock_mhz > chip.idle_mhz && facts.clock_mhz < impossible_mhz;
    const unsigned units = counted ? facts.compute_units / chip.reports_per_unit : 1;
    const unsigned mhz = believed ? facts.clock_mhz : chip.typical_mhz;

    FlopsEstimate result;
    result.fp32 = 1e6 * units * chip.lanes * chip.flops_per_lane * mhz;
    result.fp64 = facts.fp64 ? result.fp32 / chip.fp64_divisor : 0;
    result.guess = chip.guess || !counted || !believed || driver_kind(facts) != DriverKind::native;
    result.efficiency = chip.efficiency * detail::driver_efficiency(facts);
    result.basis = detail::text({units, " ", chip.unit, units == 1 ? "" : "s", " x ", chip.lanes,
                                 chip.lanes == 1 ? " lane x " : " lanes x ", chip.flops_per_lane, " x ", mhz, " MHz (",
                                 chip.name, counted ? "" : "; no count of units reported"});
    if (!believed)
        detail::append(result.basis, {"; a typical clock, as the driver reports ", facts.clock_mhz, " MHz"});
    result.basis += result.guess ? "; a guess)" : ")";
    return result;
}

} // namespace cleat::inline CLEAT_ABI
