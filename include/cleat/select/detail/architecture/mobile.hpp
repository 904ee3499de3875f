/// \file
/// GPUs inside a system on a chip: Apple, Mali, Adreno and PowerVR. Their drivers tell little but a name.
#pragma once

#include <cleat/select/detail/architecture/architecture.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Benchmarks reach about this share of the peak on all four families.
inline constexpr double mobile_efficiency = 0.6;

CLEAT_SETUP inline Architecture apple_architecture(const DeviceFacts& facts) {
    struct Row {
        unsigned since, mhz;
    };
    constexpr Row rows[] = {{1, 1300}, {2, 1400}, {4, 1550}};
    return {.name = "Apple silicon",
            .unit = "core",
            .lanes = 128,
            .typical_mhz = nearest(rows, number_after(facts.name, "apple m")).mhz,
            .idle_mhz = 1000, // the driver says 1000 MHz of every chip
            .efficiency = mobile_efficiency};
}

CLEAT_SETUP inline Architecture mali_architecture(const DeviceFacts& facts) {
    struct Row {
        const char* name;
        unsigned lanes;
        bool guess; // the core comes in several widths, or is not known
        std::string_view patterns;
    };
    // Multiply-adds per clock and core, after Arm's libGPUInfo. Longer numbers come before their prefixes.
    constexpr Row rows[] = {
        {"Valhall", 128, false, "g615|g715"},
        {"Arm 5th generation", 128, false, "g620|g720|g625|g725|g925|g1-"},
        {"Valhall", 64, false, "g610|g710|lodx|todx"},
        {"Valhall", 48, true, "g510"},
        {"Valhall", 32, true, "g310"},
        {"Valhall", 32, false, "g57|g68|g77|g78"},
        {"Bifrost", 24, false, "g76"},
        {"Bifrost", 24, true, "g52"},
        {"Bifrost", 12, false, "g51|g71|g72"},
        {"Bifrost", 8, false, "g31"},
        {"Midgard", 12, false, "t88"},
        {"Midgard", 4, false, "t72|t82"},
        {"Midgard", 8, false, "t6|t7|t8"},
    };
    Row found{"Arm 5th generation, the latest known", 128, true, {}};
    for (const Row& row : rows)
        if (found.patterns.empty() && mentions(facts.name, row.patterns))
            found = row;
    return {.name = found.name,
            .unit = "core",
            .lanes = found.lanes,
            .typical_mhz = 800,
            .efficiency = mobile_efficiency,
            .guess = found.guess};
}

CLEAT_SETUP inline Architecture adreno_architecture(const DeviceFacts& facts) {
    struct Row {
        unsigned since, lanes, typical_mhz;
    };
    // Qualcomm publishes no lane counts. These are typical of each series.
    constexpr Row rows[] = {{0, 64, 600},    {300, 32, 450},  {400, 48, 550},  {500, 64, 600},
                            {600, 128, 700}, {640, 256, 700}, {700, 256, 800}, {800, 128, 1100}};
    unsigned model = mentions(facts.name, "x1-") ? 740 : mentions(facts.name, "x2-") ? 840 : 0;
    for (const unsigned number : {number_after(facts.name, "adreno"), number_after(facts.version_text, "adreno"),
                                  number_after(facts.name, "fd")})
        if (model < 100)
            model = number;
    const Row& row = nearest(rows, model);
    return {.name = row.since == 0 ? "Adreno of an unknown series" : text({"Adreno ", model / 100, "00 series"}),
            .lanes = row.lanes,
            .typical_mhz = row.typical_mhz,
            .efficiency = mobile_efficiency,
            .guess = true};
}

CLEAT_SETUP inline Architecture powervr_architecture(const DeviceFacts& facts) {
    struct Row {
        const char* name;
        unsigned lanes;
        std::string_view patterns;
    };
    constexpr Row rows[] = {{"PowerVR SGX", 16, "sgx"},
                            {"PowerVR B-Series entry level", 16, "bxe"},
                            {"PowerVR A-Series or later", 128, "axm|axt|bxm|bxs|bxt|cxm|cxt|dxt|dxs"}};
    Row found{"PowerVR Rogue", 32, {}};
    for (const Row& row : rows)
        if (mentions(facts.name, row.patterns))
            found = row;
    return {
        .name = found.name, .lanes = found.lanes, .typical_mhz = 600, .efficiency = mobile_efficiency, .guess = true};
}

} // namespace cleat::inline CLEAT_ABI::detail
