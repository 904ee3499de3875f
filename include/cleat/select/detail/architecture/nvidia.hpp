/// \file
/// NVIDIA GPUs, by compute capability.
#pragma once

#include <cleat/select/detail/architecture/architecture.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct NvidiaGeneration {
    Version since;
    unsigned lanes, fp64_divisor, geforce_fp64_divisor, typical_mhz;
};

// Results per clock and multiprocessor, after NVIDIA's tables of instruction throughput. 10.1 is the earlier number of
// 11.0. The typical clocks are model-labelled.
inline constexpr NvidiaGeneration nvidia_generations[] = {
    {{1, 0}, 8, 8, 8, 1300},      {{1, 1}, 8, 8, 8, 1300},      {{1, 2}, 8, 8, 8, 1300},
    {{1, 3}, 8, 8, 8, 1300},      {{2, 0}, 32, 2, 8, 1300},     {{2, 1}, 48, 12, 12, 1500},
    {{3, 0}, 192, 24, 24, 900},   {{3, 2}, 192, 24, 24, 850},   {{3, 5}, 192, 3, 24, 850},
    {{3, 7}, 192, 3, 3, 850},     {{5, 0}, 128, 32, 32, 1100},  {{5, 2}, 128, 32, 32, 1200},
    {{5, 3}, 128, 32, 32, 900},   {{6, 0}, 64, 2, 2, 1400},     {{6, 1}, 128, 32, 32, 1600},
    {{6, 2}, 128, 32, 32, 1300},  {{7, 0}, 64, 2, 2, 1500},     {{7, 2}, 64, 32, 32, 1300},
    {{7, 5}, 64, 32, 32, 1600},   {{8, 0}, 64, 2, 2, 1400},     {{8, 6}, 128, 64, 64, 1700},
    {{8, 7}, 128, 64, 64, 1300},  {{8, 9}, 128, 64, 64, 2400},  {{9, 0}, 128, 2, 2, 1900},
    {{10, 0}, 128, 2, 2, 1900},   {{10, 1}, 128, 64, 64, 1500}, {{10, 3}, 128, 64, 64, 2000},
    {{11, 0}, 128, 64, 64, 1500}, {{12, 0}, 128, 64, 64, 2500}, {{12, 1}, 128, 64, 64, 2400},
};

/// Guesses the compute capability from the name, for drivers other than NVIDIA's, such as Apple's, or Mesa's with names
/// like NV137. The first row that matches counts.
CLEAT_SETUP inline Version nvidia_capability_of_series(std::string_view name) {
    struct Row {
        Version capability;
        std::string_view patterns;
    };
    constexpr Row rows[] = {
        {{5, 0}, "830m|840m|845m|920m|930m|940m|945m"},
        {{1, 1}, "geforce 8|geforce 9|gt 120|gt 130|gt 2|gt 3|gtx 2|320m|quadro fx|nv5|nv8|nv9|nva"},
        {{2, 0}, "gtx 465|gtx 470|gtx 480|gtx 570|gtx 580|gtx 590|tesla c2|tesla m20|quadro 4000|nvc0|nvc8"},
        {{2, 1}, "gt 4|gt 5|gts 4|gtx 4|gtx 5|nvc|nvd"},
        {{5, 2}, "gtx 745|gtx 750|gtx 8|gtx 9|titan x|quadro m|tesla m|mx110|mx130|nv11|nv12"},
        {{3, 0}, "gt 6|gt 7|gtx 6|gtx 7|gtx titan|quadro k|tesla k|nve|nvf|nv10"},
        {{6, 0}, "p100-|gp100"},
        {{6, 1}, "gt 10|gtx 10|quadro p|tesla p|mx150|mx2|mx3|nv13"},
        {{7, 0}, "v100|gv100|titan v"},
        {{7, 2}, "xavier"},
        {{7, 5}, "gtx 16|rtx 206|rtx 207|rtx 208|quadro rtx|titan rtx|tesla t|mx4|mx5|nv16"},
        {{8, 0}, "a100-|a100 80"},
    };
    return row_for(rows, name, {{8, 6}, {}}).capability; // every later series has 128 lanes, as 8.6 does
}

CLEAT_SETUP inline Architecture nvidia_architecture(const DeviceFacts& facts) {
    Version capability = facts.compute_capability;
    if (const auto sm = static_cast<int>(number_after(facts.version_text, "cuda-sm_")); capability.major == 0)
        capability = {sm / 10, sm % 10}; // PoCL's CUDA driver
    const bool reported = capability.major != 0;
    if (!reported)
        capability = nvidia_capability_of_series(facts.name);

    const NvidiaGeneration& row = nearest(nvidia_generations, capability);
    std::string name = text({"compute capability ", capability.major, ".", capability.minor});
    if (!reported)
        append(name, {", assumed from the name"});
    else if (row.since != capability)
        append(name, {", taken as ", row.since.major, ".", row.since.minor});
    return {.name = std::move(name),
            .unit = "SM",
            .lanes = row.lanes,
            .fp64_divisor = mentions(facts.name, "geforce") ? row.geforce_fp64_divisor : row.fp64_divisor,
            .typical_mhz = row.typical_mhz,
            .idle_mhz = 500, // Apple's driver may report the present clock
            .guess = !reported || row.since != capability,
            .most_units = 512};
}

} // namespace cleat::inline CLEAT_ABI::detail
