/// \file
/// GPUs inside a system on a chip: Apple, Mali, Adreno and PowerVR. Their drivers tell little but a name.
#pragma once

#include <cleat/select/detail/architecture/architecture.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the n of "MCn" or "MPn" in a name, or 0 if the name has neither.
CLEAT_SETUP inline unsigned cores_in_name(std::string_view name) {
    const unsigned cores = number_after(name, mentions(name, "mc") ? "mc" : "mp");
    return cores <= 64 ? cores : 0;
}

CLEAT_SETUP inline Architecture apple_architecture(const DeviceFacts& facts) {
    struct Generation {
        unsigned since, mhz, cores;
    };
    struct Tier {
        unsigned times;
        std::string_view patterns;
    };
    // The lanes, and the clocks of the M1 and M2, are those of philipturner/applegpuinfo. The rest are model-labelled.
    constexpr Generation generations[] = {{1, 1300, 8}, {2, 1400, 10}, {4, 1550, 10}};
    constexpr Tier tiers[] = {{2, "pro"}, {4, "max"}, {8, "ultra"}};
    const Generation& generation = nearest(generations, number_after(facts.name, "apple m"));
    const Tier tier = row_for(tiers, facts.name, {1, {}}, WordMatch::whole);
    return {.name = "Apple silicon",
            .unit = "core",
            .lanes = 128,
            .typical_mhz = generation.mhz,
            .idle_mhz = 1000, // Apple's driver reports 1000 MHz for every chip
            .efficiency = 0.9,
            .most_units = 256,
            .named_units = generation.cores * tier.times};
}

CLEAT_SETUP inline Architecture mali_architecture(const DeviceFacts& facts) {
    struct Row {
        const char* name;
        unsigned lanes, typical_cores, typical_mhz;
        bool guess; // the core comes in several widths, or is not known
        std::string_view patterns;
    };
    // Multiply-adds per clock and core, after Arm's libGPUInfo. The typical cores and clocks are model-labelled. Longer
    // numbers come before their prefixes.
    static constexpr Row rows[] = {
        {"Valhall", 128, 7, 900, false, "g615|g715"},
        {"Arm 5th generation", 128, 7, 1200, false, "g620|g720|g625|g725|g925|g1-"},
        {"Valhall", 64, 4, 900, false, "g610|lodx"},
        {"Valhall", 64, 7, 850, false, "g710|todx"},
        {"Valhall", 48, 4, 800, true, "g510"},
        {"Valhall", 32, 1, 800, true, "g310"},
        {"Valhall", 32, 3, 850, false, "g57|g68"},
        {"Valhall", 32, 10, 800, false, "g77|g78"},
        {"Bifrost", 24, 10, 750, false, "g76"},
        {"Bifrost", 24, 2, 800, true, "g52"},
        {"Bifrost", 12, 4, 800, false, "g51|g71|g72"},
        {"Bifrost", 8, 2, 650, false, "g31"},
        {"Midgard", 12, 4, 700, false, "t88"},
        {"Midgard", 4, 2, 650, false, "t72|t82"},
        {"Midgard", 8, 4, 700, false, "t6|t7|t8"},
    };
    const Row row = row_for(rows, facts.name, {"Arm 5th generation, the latest known", 128, 4, 1000, true, {}});
    const unsigned cores = cores_in_name(facts.name);
    return {.name = row.name,
            .unit = "core",
            .lanes = row.lanes,
            .typical_mhz = row.typical_mhz,
            .idle_mhz = 400, // Arm's driver may report the present clock
            .efficiency = 0.85,
            .guess = row.guess,
            .most_units = 64,
            .named_units = cores != 0 ? cores : row.typical_cores};
}

/// Returns the model number, such as 650, or 0 if no name has one. The X series has no such numbers, and gets keys from
/// 1000 upwards.
CLEAT_SETUP inline unsigned adreno_model(const DeviceFacts& facts) {
    struct Alias {
        unsigned model;
        std::string_view patterns;
    };
    constexpr Alias aliases[] = {{1045, "x1-4"}, {1085, "x1-"}, {2000, "x2-"}, {690, "8cx"}, {643, "7c+|8c gen"}};
    for (const std::string* name : {&facts.name, &facts.version_text}) {
        if (const unsigned model = row_for(aliases, *name).model)
            return model;
        for (const char* prefix : {"adreno", "fd"})
            if (const unsigned model = number_after(*name, prefix); model >= 100 && model < 1000)
                return model;
    }
    return 0;
}

CLEAT_SETUP inline Architecture adreno_architecture(const DeviceFacts& facts) {
    struct Row {
        unsigned since, units, lanes, typical_mhz;
    };
    // For models 500 to 750 and the X1, the units follow Mesa's freedreno_devices.py where it has the model. Qualcomm
    // states 6 x 256 lanes and up to 4.6 TFLOPS for the X1-85. Qualcomm publishes no other figures, so the rest is
    // model-labelled.
    constexpr Row rows[] = {
        {0, 1, 24, 400},      {320, 4, 32, 450},    {400, 1, 48, 550},    {418, 4, 32, 600},     {500, 1, 64, 650},
        {510, 2, 64, 700},    {530, 4, 64, 650},    {600, 1, 128, 800},   {615, 1, 256, 800},    {630, 2, 256, 700},
        {640, 2, 384, 600},   {642, 2, 256, 700},   {650, 3, 256, 670},   {660, 3, 256, 850},    {680, 4, 384, 600},
        {690, 8, 256, 600},   {700, 1, 32, 850},    {710, 2, 128, 900},   {720, 2, 256, 900},    {725, 4, 256, 800},
        {735, 3, 256, 1100},  {740, 6, 256, 700},   {750, 6, 256, 900},   {800, 2, 128, 900},    {825, 8, 128, 1100},
        {830, 12, 128, 1100}, {1045, 3, 256, 1100}, {1085, 6, 256, 1250}, {2000, 12, 128, 1700},
    };
    // Without a model number, the version of OpenCL still indicates the chip's age.
    const unsigned model = adreno_model(facts);
    const Row& row = nearest(rows, model != 0 ? model : facts.version.major >= 3 ? 730 : 530);
    return {.name = model == 0      ? "Adreno of an unknown series"
                    : model >= 1000 ? "Adreno X series"
                                    : text({"Adreno ", model / 100, "00 series"}),
            .lanes = row.lanes,
            .typical_mhz = row.typical_mhz,
            .idle_mhz = 300,
            .efficiency = 0.85,
            .guess = true,
            .most_units = 64,
            .named_units = model != 0 ? row.units : 0};
}

/// Returns the last number of a name such as BXM-8-256, which is one core's fp32 operations per clock, or 0.
CLEAT_SETUP inline unsigned powervr_flops(std::string_view name) {
    for (std::size_t dash = name.find('-'); dash != name.npos; dash = name.find('-', dash + 1))
        if (const std::size_t next = name.find_first_not_of("0123456789", dash + 1);
            next != name.npos && next > dash + 1 && name[next] == '-')
            return number_after(name.substr(next), "-");
    return 0;
}

CLEAT_SETUP inline Architecture powervr_architecture(const DeviceFacts& facts) {
    struct Row {
        const char* name;
        unsigned lanes, typical_mhz;
        std::string_view patterns;
    };
    // These figures are model-labelled. They serve for names that lack the number of operations.
    static constexpr Row rows[] = {
        {"PowerVR SGX", 16, 400, "sgx"},
        {"PowerVR Rogue entry level", 16, 600, "ge81|ge82|ge830|ge831"},
        {"PowerVR A-Series or later", 16, 700, "axe|bxe"},
        {"PowerVR A-Series or later", 128, 900, "axm|axt|bxm|bxs|bxt|cxm|cxt|dxd|dxm|dxs|dxt"},
    };
    const Row row = row_for(rows, facts.name, {"PowerVR Rogue", 32, 600, {}});
    Architecture result{.name = row.name,
                        .lanes = row.lanes,
                        .typical_mhz = row.typical_mhz,
                        .efficiency = 0.6,
                        .guess = true,
                        .most_units = 256,
                        .named_units = 1};
    if (const unsigned flops = powervr_flops(facts.name); flops >= 16 && flops <= 8192) {
        const unsigned cores = cores_in_name(facts.name);
        result.unit = "core";
        result.lanes = flops / 2;
        result.named_units = cores != 0 ? cores : 1;
        result.name_decides = true;
    }
    return result;
}

} // namespace cleat::inline CLEAT_ABI::detail
