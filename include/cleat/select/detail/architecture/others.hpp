/// \file
/// GPUs of the smaller makers, and GPUs that no table knows.
#pragma once

#include <cleat/select/detail/architecture/architecture.hpp>

namespace cleat::inline CLEAT_ABI::detail {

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
