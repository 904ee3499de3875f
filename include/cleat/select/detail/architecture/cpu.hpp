/// \file
/// Processors, by vector width, fused multiply-add and hardware threads.
#pragma once

#include <cleat/select/detail/architecture/architecture.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A core has two vector pipes and, as a rule, two threads. So each thread counts as one pipe.
CLEAT_SETUP inline Architecture cpu_architecture(const DeviceFacts& facts) {
    const bool known = facts.float_vector_width > 1;
    const unsigned lanes = known ? facts.float_vector_width : 4;
    // Intel's runtime never claims FMA, but it came to x86 together with integer vectors as wide as the float ones.
    const bool wide_integers = lanes >= 8 && (facts.int_vector_width == 0 || facts.int_vector_width >= 8);
    const bool fma = facts.fma || wide_integers;
    // Intel's runtime vectorises across work-items. Under PoCL, benchmarks reach 12 to 34% of this peak.
    const double efficiency = driver_of(facts.platform) == Driver::intel ? 0.8 : 0.2;
    return {.name = text({"CPU, ", lanes * 32, "-bit vectors", known ? "" : " assumed", fma ? ", FMA" : ", no FMA"}),
            .unit = "thread",
            .lanes = lanes,
            .fp64_divisor = 2,
            .typical_mhz = 2500,
            .efficiency = efficiency,
            .guess = !known,
            .flops_per_lane = fma ? 2U : 1U};
}

} // namespace cleat::inline CLEAT_ABI::detail
