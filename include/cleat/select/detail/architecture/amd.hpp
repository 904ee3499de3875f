/// \file
/// AMD GPUs, by graphics generation. A generation is written as in "gfx90a", which is 0x90a.
#pragma once

#include <cleat/select/detail/architecture/architecture.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct AmdGeneration {
    unsigned since;
    const char* name;
    unsigned lanes; ///< of one CU
    unsigned issue; ///< 2 where a lane does two multiply-adds a clock: dual issue, or packed fp32 at AMD's stated rate
    unsigned fp64_divisor, typical_mhz;
};

inline constexpr unsigned first_gcn = 0x600;
inline constexpr unsigned first_rdna = 0x1000;
inline constexpr unsigned first_dual_issue = 0x1100;
inline constexpr unsigned first_unknown_gfx = 0x1210;

// AMD gave no gfx numbers to chips before GCN: those below 0x600 are only keys into this table.
inline constexpr AmdGeneration amd_generations[] = {
    {0x300, "VLIW5, half width", 40, 1, 5, 600},
    {0x400, "VLIW5", 80, 1, 5, 750},
    {0x500, "VLIW4", 64, 1, 4, 800},
    {0x600, "GCN 1", 64, 1, 4, 900},
    {0x601, "GCN 1", 64, 1, 16, 900},
    {0x700, "GCN 2", 64, 1, 16, 900},
    {0x701, "GCN 2", 64, 1, 8, 950},
    {0x703, "GCN 2", 64, 1, 16, 900},
    {0x800, "GCN 3 or 4", 64, 1, 16, 1100},
    {0x900, "GCN 5", 64, 1, 16, 1400},
    {0x906, "GCN 5", 64, 1, 2, 1700},
    {0x908, "CDNA 1", 64, 1, 2, 1500},
    {0x909, "GCN 5", 64, 1, 16, 1200},
    {0x90a, "CDNA 2", 64, 1, 1, 1700},
    {0x90c, "GCN 5", 64, 1, 16, 1800},
    {0x940, "CDNA 3", 64, 2, 2, 2100},
    {0x950, "CDNA 4", 64, 2, 2, 2200},
    {0x1000, "RDNA 1", 64, 1, 16, 1700},
    {0x1030, "RDNA 2", 64, 1, 16, 2200},
    {0x1100, "RDNA 3", 64, 2, 64, 2400},
    {0x1200, "RDNA 4", 64, 2, 64, 2600},
};

struct AmdName {
    unsigned gfx;
    std::string_view patterns;
};

// The chips' code names, which Mesa and AMD's older drivers report.
inline constexpr AmdName amd_chips[] = {
    {0x300, "cedar|loveland|palm|wrestler|rv710|rv730"},
    {0x400, "rv7|redwood|juniper|cypress|hemlock|caicos|turks|barts|beavercreek|winterpark|sumo"},
    {0x500, "cayman|devastator|scrapper|aruba"},
    {0x600, "tahiti"},
    {0x601, "pitcairn|capeverde|verde|oland|hainan"},
    {0x700, "spectre|spooky|kaveri|bonaire|kalindi|kabini|mullins"},
    {0x701, "hawaii"},
    {0x800, "iceland|tonga|carrizo|bristol|fiji|stoney|ellesmere|baffin|lexa|polaris|vegam"},
    {0x900, "vega10|vega12|raven|picasso|renoir"},
    {0x906, "vega20"},
    {0x908, "arcturus|mi100"},
    {0x90a, "aldebaran|mi2"},
    {0x1010, "navi1"},
    {0x1030, "navi2|sienna|navy_|dimgrey|beige|vangogh|yellow_carp|rembrandt|raphael|mendocino"},
    {0x1100, "navi3|phoenix|strix"},
    {0x1200, "navi4"},
};

// The last resort, for Apple's driver. The first row that matches counts.
inline constexpr AmdName amd_series[] = {
    {0x500, "hd 695"},
    {0x400, "hd 4|hd 5|hd 6"},
    {0x600, "d500|d700|hd 79"},
    {0x906, "vega ii|radeon vii"},
    {0x900, "vega"},
    {0x1010, "5300|5500|5600|5700"},
    {0x1030, "rx 66|rx 67|rx 68|rx 69|pro w6"},
    {0x1100, "rx 76|rx 77|rx 78|rx 79|pro w7|740m|760m|780m|880m|890m"},
    {0x1200, "rx 90"},
};

template <std::size_t Count>
unsigned find_gfx(const AmdName (&rows)[Count], std::string_view name) {
    for (const AmdName& row : rows)
        if (mentions(name, row.patterns))
            return row.gfx;
    return 0;
}

/// The generation as the driver tells it, from the most exact source to the least; 0 where it does not.
CLEAT_SETUP inline unsigned reported_gfx(const DeviceFacts& facts) {
    if (const unsigned gfx = number_after<16>(facts.name, "gfx"); gfx >= first_gcn)
        return gfx;
    if (const unsigned gfx = find_gfx(amd_chips, facts.name))
        return gfx;
    // The query lacks the last digit. 1 keeps a gfx6 chip off the row of Tahiti, with its fast fp64.
    const auto generation = static_cast<unsigned>(facts.gfx_ip.major);
    const auto revision = static_cast<unsigned>(facts.gfx_ip.minor);
    return (generation / 10 << 12U) + (generation % 10 << 8U) + (revision << 4U) + (generation == 6 ? 1 : 0);
}

CLEAT_SETUP inline Architecture amd_architecture(const DeviceFacts& facts) {
    const unsigned reported = reported_gfx(facts);
    const unsigned gfx = reported != 0 ? reported : find_gfx(amd_series, facts.title());
    const AmdGeneration& row = nearest(amd_generations, gfx != 0 ? gfx : 0x800);

    // AMD's own driver counts an RDNA work-group processor, a pair of CUs, as one unit. Apple and Mesa count CUs.
    const bool own_driver =
        driver_of(facts.platform) == Driver::amd || has_word(facts.extensions, "cl_amd_device_attribute_query");
    const bool counted = facts.simd_lanes != 0 && facts.simd_lanes <= 1024;
    const unsigned lanes = counted ? facts.simd_lanes : row.lanes * (own_driver && gfx >= first_rdna ? 2 : 1);
    Architecture result{.name = row.name,
                        .unit = lanes >= 128 ? "CU pair" : "CU",
                        .lanes = lanes * row.issue,
                        .fp64_divisor = row.fp64_divisor,
                        .typical_mhz = row.typical_mhz,
                        .guess = (reported == 0 && !counted) || gfx >= first_unknown_gfx};
    if (gfx == 0)
        result.name = counted ? "AMD's SIMD queries" : "GCN, assumed";
    else if (reported == 0)
        result.name += ", assumed from the name";
    else if (gfx >= first_unknown_gfx)
        result.name += ", the latest known";
    if (row.issue > 1)
        result.name += gfx >= first_dual_issue ? ", dual issue" : ", packed fp32";

    // Compilers seldom pair the instructions that the peak counts, or fill every slot of a VLIW bundle.
    result.efficiency = row.issue > 1 ? 0.6 : row.since < first_gcn ? 0.8 : 1;
    // Some drivers report the present clock. Only the smallest chips work at so low a one.
    if (row.since >= first_gcn && (facts.compute_units > 4 || gfx >= first_rdna))
        result.idle_mhz = gfx >= first_rdna ? 500 : 400;
    // These two chips are sold with fp64 at two rates.
    if (gfx == 0x701 && mentions(facts.title(), "firepro"))
        result.fp64_divisor = 2;
    if (gfx == 0x906 && mentions(facts.title(), "radeon vii"))
        result.fp64_divisor = 4;
    return result;
}

} // namespace cleat::inline CLEAT_ABI::detail
