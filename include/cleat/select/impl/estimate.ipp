#pragma once

#include <cleat/select/detail/answers.hpp>
#include <cleat/select/detail/architecture/amd.hpp>
#include <cleat/select/detail/architecture/intel.hpp>
#include <cleat/select/detail/architecture/mobile.hpp>
#include <cleat/select/detail/architecture/nvidia.hpp>
#include <cleat/select/detail/architecture/others.hpp>
#include <cleat/select/detail/products.hpp>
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
    case Vendor::moore_threads: return moore_threads_architecture();
    case Vendor::samsung: return xclipse_architecture();
    case Vendor::other: break;
    }
    return unknown_architecture(facts);
}

/// A peak rate, and the formula that gave it.
struct Peak {
    double flops;
    std::string formula;
};

CLEAT_SETUP inline Peak multiply_out(const Architecture& chip, unsigned units, unsigned mhz) {
    return {1e6 * units * chip.lanes * chip.flops_per_lane * mhz,
            text({units, " ", chip.unit, units == 1 ? "" : "s", " x ", chip.lanes,
                  chip.lanes == 1 ? " lane x " : " lanes x ", chip.flops_per_lane, " x ", mhz, " MHz"})};
}

CLEAT_SETUP inline Peak typical_peak(double gflops, std::string_view source) {
    const auto rounded = static_cast<unsigned>(std::lround(gflops));
    return {1e9 * rounded, text({"about ", rounded, " GFLOPS, by its ", source})};
}

/// Estimates the peak of a device whose reported count of units cannot be used.
CLEAT_SETUP inline Peak uncounted_peak(const DeviceFacts& facts, const Architecture& chip, unsigned mhz) {
    if (chip.named_units != 0)
        return multiply_out(chip, chip.named_units, mhz);
    if (runs_on_cpu(facts))
        return multiply_out(chip, 1, mhz);
    if (const double gflops = peak_by_name(facts); gflops > 0)
        return typical_peak(gflops, "name");
    if (driver_kind(facts) == DriverKind::layer)
        return typical_peak(peak_by_memory(facts), "maker and memory");
    return multiply_out(chip, 1, mhz);
}

CLEAT_SETUP inline FlopsConfidence confidence_of(const DeviceFacts& facts, const Architecture& chip, Plausibility units,
                                                 Plausibility clock) {
    if (units == Plausibility::absurd || clock == Plausibility::absurd)
        return FlopsConfidence::none;
    if (units == Plausibility::placeholder || !chip.known || driver_kind(facts) != DriverKind::native)
        return FlopsConfidence::low;
    return chip.guess || clock != Plausibility::plausible ? FlopsConfidence::medium : FlopsConfidence::high;
}

} // namespace detail

CLEAT_INLINE std::string to_string(FlopsConfidence confidence) {
    constexpr const char* names[] = {"none", "low", "medium", "high"};
    return names[static_cast<int>(confidence)];
}

CLEAT_INLINE FlopsEstimate estimate_flops(const DeviceFacts& facts) {
    using detail::Plausibility;
    const detail::Architecture chip = detail::architecture_of(facts);
    const Plausibility units = detail::judge_units(facts, chip);
    const Plausibility clock = detail::judge_clock(facts, chip);
    const unsigned mhz = clock <= Plausibility::doubtful ? facts.clock_mhz : chip.typical_mhz;
    const detail::Peak peak = units == Plausibility::plausible && !chip.name_decides
                                  ? detail::multiply_out(chip, facts.compute_units / chip.reports_per_unit, mhz)
                                  : detail::uncounted_peak(facts, chip, mhz);

    FlopsEstimate result;
    result.fp32 = peak.flops;
    result.fp64 = facts.fp64 ? result.fp32 / chip.fp64_divisor : 0;
    result.efficiency = chip.efficiency * detail::driver_efficiency(facts);
    result.confidence = detail::confidence_of(facts, chip, units, clock);
    result.guess = result.confidence != FlopsConfidence::high;
    result.basis = detail::text({peak.formula, " (", chip.name});
    if (driver_kind(facts) == DriverKind::layer) {
        detail::append(result.basis, {"; a layer knows neither units nor clock"});
    } else {
        if (facts.compute_units == 0)
            detail::append(result.basis, {"; no count of units reported"});
        else if (units != Plausibility::plausible)
            detail::append(result.basis, {"; not the ", facts.compute_units, " units that the driver reports"});
        if (clock == Plausibility::doubtful)
            detail::append(result.basis, {"; the clock is low for its generation"});
        else if (clock != Plausibility::plausible)
            detail::append(result.basis, {"; a typical clock, as the driver reports ", facts.clock_mhz, " MHz"});
    }
    detail::append(result.basis, {result.guess ? "; a guess)" : ")"});
    return result;
}

} // namespace cleat::inline CLEAT_ABI
