/// \file
/// CPUs, GPUs of the smaller makers, and GPUs that no table knows.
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

/// An MTT S80 reports 32 units at 1800 MHz, and reaches 14.2 TFLOPS in fp32 and 36 GFLOPS in fp64 (clpeak, issue 112).
CLEAT_SETUP inline Architecture moore_threads_architecture() {
    return {.name = "Moore Threads",
            .lanes = 128,
            .fp64_divisor = 400,
            .typical_mhz = 1600,
            .idle_mhz = 500,
            .efficiency = 0.9,
            .guess = true};
}

/// Samsung's Xclipse is RDNA, whose drivers count pairs of CUs. The rest is model-labelled.
CLEAT_SETUP inline Architecture xclipse_architecture() {
    return {.name = "Xclipse",
            .unit = "CU pair",
            .lanes = 128,
            .typical_mhz = 1100,
            .idle_mhz = 600,
            .efficiency = 0.85,
            .guess = true,
            .most_units = 64,
            .named_units = 3};
}

/// Whether a GPU is a card with its own memory. If the driver does not say, a GPU with 16 units or more is a card.
CLEAT_SETUP inline bool is_card(const DeviceFacts& facts) {
    return (facts.type & DeviceType::gpu) == DeviceType::gpu &&
           !facts.shares_host_memory.value_or(facts.compute_units < 16);
}

/// A unit of today's cards has 64 or 128 lanes, whoever makes it. The GPUs inside small chips have far fewer.
CLEAT_SETUP inline Architecture unknown_architecture(const DeviceFacts& facts) {
    const bool card = is_card(facts);
    return {.name = card ? "unknown architecture, a card" : "unknown architecture",
            .lanes = card ? 64U : 16U,
            .efficiency = card ? 0.7 : 0.5,
            .guess = true,
            .known = false};
}

} // namespace cleat::inline CLEAT_ABI::detail
