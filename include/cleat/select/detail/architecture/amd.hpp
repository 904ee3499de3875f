/// \file
/// AMD GPUs, by graphics generation. A generation is written as in "gfx90a", which is 0x90a.
#pragma once

#include <cleat/select/detail/architecture/architecture.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct AmdGeneration {
    unsigned since;
    const char* name;
    unsigned lanes; ///< The lanes of one CU.
    /// 2 if a lane does two multiply-adds per clock, by dual issue or by packed fp32 at AMD's stated rate.
    unsigned issue;
    unsigned fp64_divisor, typical_mhz;
    unsigned idle_mhz;     ///< Some drivers report the current clock. No product's top clock is this low.
    double efficiency = 1; ///< Compilers seldom fill a VLIW bundle, or pair the instructions that RDNA's peak counts.
};

inline constexpr unsigned first_gcn = 0x600;
inline constexpr unsigned first_rdna = 0x1000;
inline constexpr unsigned first_dual_issue = 0x1100;
inline constexpr unsigned first_unknown_gfx = 0x1210;

// AMD gave no gfx numbers to chips before GCN: those below 0x600 are only keys into this table. The clocks are
// model-labelled. OpenCL-Benchmark reaches 0.8 to 0.88 of the peak on CDNA 3 and 4.
inline constexpr AmdGeneration amd_generations[] = {
    {0x300, "VLIW5, half width", 40, 1, 5, 600, 50, 0.8},
    {0x400, "VLIW5", 80, 1, 5, 750, 50, 0.8},
    {0x500, "VLIW4", 64, 1, 4, 800, 50, 0.8},
    {0x600, "GCN 1", 64, 1, 4, 900, 500},
    {0x601, "GCN 1", 64, 1, 16, 900, 400},
    {0x700, "GCN 2", 64, 1, 16, 900, 400},
    {0x701, "GCN 2", 64, 1, 8, 950, 500},
    {0x703, "GCN 2", 64, 1, 16, 900, 400},
    {0x800, "GCN 3 or 4", 64, 1, 16, 1100, 610},
    {0x900, "GCN 5", 64, 1, 16, 1400, 860},
    {0x906, "GCN 5", 64, 1, 2, 1700, 1000},
    {0x908, "CDNA 1", 64, 1, 2, 1500, 1000},
    {0x909, "GCN 5", 64, 1, 16, 1200, 860},
    {0x90a, "CDNA 2", 64, 1, 1, 1700, 1000},
    {0x90c, "GCN 5", 64, 1, 16, 1800, 860},
    {0x940, "CDNA 3", 64, 2, 2, 2100, 1000, 0.84},
    {0x950, "CDNA 4", 64, 2, 2, 2200, 1000, 0.84},
    {0x1000, "RDNA 1", 64, 1, 16, 1700, 950},
    {0x1030, "RDNA 2", 64, 1, 16, 2400, 1400},
    {0x1100, "RDNA 3", 64, 2, 64, 2400, 1400, 0.6},
    {0x1200, "RDNA 4", 64, 2, 64, 2800, 1400, 0.6},
};

struct AmdName {
    unsigned gfx;
    std::string_view patterns;
};

// The chips' code names, which Mesa (amd_family.h) and AMD's older drivers report.
inline constexpr AmdName amd_chips[] = {
    {0x300, "cedar|loveland|palm|wrestler|rv710|rv730"},
    {0x400, "rv7|redwood|juniper|cypress|hemlock|caicos|turks|barts|beavercreek|winterpark|sumo"},
    {0x500, "cayman|devastator|scrapper|aruba"},
    {0x600, "tahiti"},
    {0x601, "pitcairn|capeverde|verde|oland|hainan"},
    {0x700, "spectre|spooky|kaveri|bonaire|kalindi|kabini|mullins"},
    {0x701, "hawaii"},
    {0x800, "iceland|tonga|carrizo|bristol|fiji|stoney|ellesmere|baffin|lexa|polaris|vegam"},
    {0x900, "vega10|vega12|raven|picasso"},
    {0x906, "vega20"},
    {0x908, "arcturus|mi100"},
    {0x90a, "aldebaran|mi2"},
    {0x90c, "renoir"},
    {0x940, "mi3"},
    {0x1010, "navi1"},
    {0x1030, "navi2|sienna|navy_|dimgrey|beige|vangogh|yellow_carp|rembrandt|raphael|mendocino"},
    {0x1100, "navi3|phoenix|strix|krackan"},
    {0x1200, "navi4"},
};

// Product series, which are the last resort for Apple's driver and the layers. The first row that matches counts.
inline constexpr AmdName amd_series[] = {
    {0x500, "hd 695"},
    {0x400, "hd 4|hd 5|hd 6"},
    {0x600, "d500|d700|hd 79"},
    {0x906, "vega ii|radeon vii|pro vii"},
    {0x900, "vega|wx 82|wx 91|pro ssg"},
    {0x1010, "5300|5500|5600|5700|pro w5|pro v5"},
    {0x1030, "rx 6300|rx 6400|rx 6450|rx 65|rx 66|rx 67|rx 68|rx 69|pro w6|pro v6|610m|660m|680m"},
    {0x1100, "rx 7|pro w7|pro v7|740m|760m|780m|820m|840m|860m|880m|890m|8040s|8050s|8060s"},
    {0x1200, "rx 90|pro r9"},
    {0x800, "rx 4|rx 5|pro 4|pro 5|pro wx"},
};

/// Returns the generation that the driver reports, trying the most exact source first. Returns 0 if it reports none.
CLEAT_SETUP inline unsigned reported_gfx(const DeviceFacts& facts) {
    if (const unsigned gfx = number_after<16>(facts.name, "gfx"); gfx >= first_gcn)
        return gfx;
    if (const unsigned gfx = row_for(amd_chips, facts.name).gfx)
        return gfx;
    // Most drivers leave out the last digit, but some report gfx1031 as 10.31. A gfx6 chip gets the last digit 1, so
    // that it does not match the row of Tahiti, which has fast fp64.
    const auto generation = static_cast<unsigned>(facts.gfx_ip.major);
    const auto revision =
        static_cast<unsigned>(facts.gfx_ip.minor >= 10 ? facts.gfx_ip.minor / 10 : facts.gfx_ip.minor);
    return (generation / 10 << 12U) + (generation % 10 << 8U) + (revision << 4U) + (generation == 6 ? 1 : 0);
}

CLEAT_SETUP inline Architecture amd_architecture(const DeviceFacts& facts) {
    const unsigned reported = reported_gfx(facts);
    const unsigned gfx = reported != 0 ? reported : row_for(amd_series, facts.title()).gfx;
    const AmdGeneration& row = nearest(amd_generations, gfx != 0 ? gfx : 0x800);

    // AMD's own driver counts an RDNA work-group processor, a pair of CUs, as one unit. Apple and Mesa count CUs.
    const bool own_driver =
        driver_of(facts.platform) == Driver::amd || has_word(facts.extensions, "cl_amd_device_attribute_query");
    const bool counted = facts.simd_lanes >= 32 && facts.simd_lanes <= 256;
    const unsigned lanes = counted ? facts.simd_lanes : row.lanes * (own_driver && gfx >= first_rdna ? 2 : 1);
    Architecture result{.name = row.name,
                        .unit = lanes >= 128 ? "CU pair" : "CU",
                        .lanes = lanes * row.issue,
                        .fp64_divisor = row.fp64_divisor,
                        .typical_mhz = row.typical_mhz,
                        .idle_mhz = row.idle_mhz,
                        .efficiency = row.efficiency,
                        .guess = (reported == 0 && !counted) || gfx >= first_unknown_gfx,
                        .most_units = 512};
    if (gfx == 0)
        result.name = counted ? "AMD's SIMD queries" : "GCN, assumed";
    else if (reported == 0)
        append(result.name, {", assumed from the name"});
    else if (gfx >= first_unknown_gfx)
        append(result.name, {", the latest known"});
    if (row.issue > 1)
        append(result.name, {gfx >= first_dual_issue ? ", dual issue" : ", packed fp32"});

    // The smallest chips before RDNA have working clocks as low as the idle clocks of larger chips.
    if (facts.compute_units <= 4 && gfx < first_rdna)
        result.idle_mhz = 50;
    // These two chips are sold with fp64 at two rates.
    if (gfx == 0x701 && mentions(facts.title(), "firepro"))
        result.fp64_divisor = 2;
    if (gfx == 0x906 && mentions(facts.title(), "radeon vii"))
        result.fp64_divisor = 4;
    return result;
}

} // namespace cleat::inline CLEAT_ABI::detail
