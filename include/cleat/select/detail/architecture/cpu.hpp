/// \file
/// Processors, by vector width, fused multiply-add and hardware threads.
#pragma once

#include <cleat/select/detail/architecture/architecture.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

/// Intel's runtime vectorises across work-items, which other runtimes seldom do. Under PoCL, benchmarks reach 12 to 53%
/// of the peak. Under Intel's runtime, clpeak reaches 80% or more on desktops, and OpenCL-Benchmark 25 to 40% on
/// servers. So the lanes of up to 16 threads of AVX2 count at the desktops' rate, and further lanes at the servers'
/// rate.
CLEAT_SETUP inline double cpu_efficiency(Driver driver, double all_lanes) {
    constexpr double desktop_lanes = 16 * 8, desktop = 0.7, server = 0.3;
    if (driver != Driver::intel)
        return 0.2;
    return server + (desktop - server) * desktop_lanes / (std::max)(all_lanes, desktop_lanes);
}

/// A core has two vector pipes and, as a rule, two threads. So each thread counts as one pipe.
CLEAT_SETUP inline Architecture cpu_architecture(const DeviceFacts& facts) {
    const bool known = facts.float_vector_width > 1 && facts.float_vector_width <= 64;
    const unsigned lanes = known ? facts.float_vector_width : 4;
    // Intel's runtime never reports FMA. But x86 gained FMA together with integer vectors as wide as its float vectors.
    const bool wide_integers = lanes >= 8 && (facts.int_vector_width == 0 || facts.int_vector_width >= 8);
    const bool fma = facts.fma || wide_integers;
    return {.name = text({"CPU, ", lanes * 32, "-bit vectors", known ? "" : " assumed", fma ? ", FMA" : ", no FMA"}),
            .unit = "thread",
            .lanes = lanes,
            .fp64_divisor = 2,
            .typical_mhz = 2500,
            .idle_mhz = lanes >= 8 ? 900U : 50U,
            .efficiency = cpu_efficiency(driver_of(facts.platform), 1.0 * lanes * facts.compute_units),
            .guess = !known,
            .flops_per_lane = fma ? 2U : 1U,
            .most_units = 4096};
}

} // namespace cleat::inline CLEAT_ABI::detail
