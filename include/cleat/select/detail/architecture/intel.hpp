/// \file
/// Intel GPUs, by graphics generation, and Xeon Phi.
#pragma once

#include <cleat/select/detail/architecture/architecture.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct IntelGeneration {
    Version since;
    const char* name;
    unsigned lanes, units_per_subslice, fp64_divisor, typical_mhz;
    double efficiency;
    std::string_view patterns; ///< Names and PCI ids that identify the generation if the driver reports none.
};

// Generations as Intel's compute runtime numbers them. Where fp64 is emulated, its ratio is nominal.
// Xe-HPG's rate depends on the kernel's operands: an A770 reaches 0.66 of its peak in clpeak (issue 99), 0.77 in a
// matrix product (zzc0721/torch-performance-test-data, issue 182) and 0.98 in vkpeak (issue 7). Its row has the median.
inline constexpr IntelGeneration intel_generations[] = {
    {{7, 0}, "Gen7 to Gen9", 8, 8, 4, 1100, 0.9, "hd graphics|uhd graphics|iris|gen7|gen8|gen9"},
    {{11, 0}, "Gen11", 8, 8, 32, 1100, 0.9, "gen11|icl"},
    {{12, 0}, "Xe-LP", 8, 16, 32, 1300, 0.9, "gen12|xe graphics|xe max|uhd graphics 7|tgl|rkl|adl|rpl|dg1"},
    {{12, 50}, "Xe-HPG", 8, 16, 32, 2100, 0.77, "arc(tm) a|arc(tm) pro a|gpu flex|dg2|0x56"},
    {{12, 60}, "Xe-HPC", 16, 8, 1, 1550, 0.9, "gpu max|0x0bd"},
    {{12, 70}, "Xe-LPG", 8, 16, 32, 2000, 0.9, "130t|140t|mtl|arl|0x7d"},
    {{20, 0}, "Xe2", 16, 8, 16, 2200, 0.95, "arc(tm) b|arc(tm) pro b|130v|140v|bmg|lnl|0xe2|0x64"},
    {{30, 0}, "Xe3", 16, 8, 16, 2300, 0.95, "arc(tm) b3|ptl|0xb0"},
};

CLEAT_SETUP inline Architecture intel_architecture(const DeviceFacts& facts) {
    if (mentions(facts.name, "many integrated core")) // four threads share the 16 lanes of a core
        return {.name = "Xeon Phi", .unit = "thread", .lanes = 4, .fp64_divisor = 2, .typical_mhz = 1100};

    Version generation = facts.intel_ip;
    if (generation.major == 0)
        for (const IntelGeneration& row : intel_generations)
            if (mentions(facts.name, row.patterns))
                generation = row.since;
    const bool known = generation.major != 0;
    const bool later = generation.major > 30;
    const IntelGeneration& row = nearest(intel_generations, known ? generation : Version{12, 0});
    Architecture result{.name = text({row.name, !known  ? ", assumed"
                                                : later ? ", the latest known"
                                                        : ""}),
                        .unit = "EU",
                        .lanes = row.lanes,
                        .fp64_divisor = row.fp64_divisor,
                        .typical_mhz = row.typical_mhz,
                        .idle_mhz = 450, // older drivers report the base clock, a third of the working clock
                        .efficiency = row.efficiency,
                        .guess = !known || later,
                        .most_units = 2048};
    const Driver driver = driver_of(facts.platform);
    if (is_mesa(facts)) {
        result.unit = "subslice";
        result.lanes *= row.units_per_subslice;
        result.guess = true;
    }
    // Early releases of Beignet report 64 and 128 units for these chips. These counts are from its later
    // cl_device_id.c.
    if (driver == Driver::beignet && mentions(facts.name, "ivybridge")) {
        result.named_units = mentions(facts.name, "gt1") ? 6 : 16;
        result.name_decides = true;
    }
    // No Mac has more than 64 EUs, but Apple's early drivers count each of an EU's seven threads.
    if (driver == Driver::apple && facts.compute_units > 64 && facts.compute_units % 7 == 0)
        result.reports_per_unit = 7;
    return result;
}

} // namespace cleat::inline CLEAT_ABI::detail
