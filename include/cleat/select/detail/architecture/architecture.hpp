/// \file
/// What the estimate needs to know of an architecture, and who made a device.
#pragma once

#include <cleat/runtime/detail/drivers/recognise.hpp>
#include <cleat/select/facts.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct Architecture {
    std::string name{};
    const char* unit = "unit";   ///< What the driver counts as a compute unit.
    unsigned lanes = 0;          ///< fp32 results per clock and unit.
    unsigned fp64_divisor = 16;  ///< The fp32 rate over the fp64 rate.
    unsigned typical_mhz = 1000; ///< Replaces a reported clock that is not plausible.
    unsigned idle_mhz = 50;      ///< A reported clock up to this is not the working clock.
    double efficiency = 1;       ///< The share of the peak that a tuned kernel reaches.
    bool guess = false;
    unsigned flops_per_lane = 2;   ///< It is 1 without a fused multiply-add.
    unsigned reports_per_unit = 1; ///< Above 1 for drivers that count each thread of a unit.
    unsigned most_units = 1024;    ///< A count above this is absurd.
    unsigned named_units = 0;      ///< The count that the name implies, used when the driver's count cannot be.
    bool name_decides = false;     ///< Whether `named_units` overrides the driver's count.
    bool known = true;             ///< False if not even the family of chips is known.
};

enum class Vendor { other, nvidia, amd, intel, apple, arm, qualcomm, imagination, moore_threads, samsung };

CLEAT_SETUP inline Vendor vendor_of(const DeviceFacts& facts) {
    struct Row {
        Vendor vendor;
        std::uint32_t pci_id;
        std::uint32_t apple_id; // Apple's driver has ids of its own, whose last 12 bits vary
        std::string_view patterns;
    };
    constexpr Row rows[] = {
        {Vendor::nvidia, 0x10DE, 0x1022, "nvidia|nouveau|geforce|quadro"},
        {Vendor::amd, 0x1002, 0x1021, "amd|advanced micro|radeon|firepro"},
        {Vendor::intel, 0x8086, 0x1024, "intel"},
        {Vendor::apple, 0x106B, 0x1027, "apple"},
        {Vendor::arm, 0x13B5, 0, "mali|immortalis"},
        {Vendor::qualcomm, 0x5143, 0, "qualcomm|adreno|freedreno"},
        {Vendor::imagination, 0x1010, 0, "imagination|powervr"},
        {Vendor::moore_threads, 0x1ED5, 0, "moore threads|mthreads|musa gen|mtt "},
        {Vendor::samsung, 0x144D, 0, "xclipse"},
    };
    for (const Row& row : rows)
        if (facts.vendor_id == row.pci_id || mentions(facts.vendor, row.patterns) || mentions(facts.name, row.patterns))
            return row.vendor;
    for (const Row& row : rows)
        if (row.apple_id != 0 && facts.vendor_id >> 12U == row.apple_id)
            return row.vendor;
    return Vendor::other;
}

inline bool is_mesa(const DeviceFacts& facts) {
    const Driver driver = driver_of(facts.platform);
    return driver == Driver::rusticl || driver == Driver::clover;
}

/// Returns the first row with a pattern that the name mentions, or else `fallback`.
template <class Row, std::size_t Count>
CLEAT_SETUP Row row_for(const Row (&rows)[Count], std::string_view name, Row fallback = {},
                        WordMatch match = WordMatch::start) {
    for (const Row& row : rows)
        if (mentions(name, row.patterns, match))
            return row;
    return fallback;
}

/// Returns the last row whose `since` is not after `generation`, so an unknown generation gets the nearest earlier row.
template <class Row, std::size_t Count, class Generation>
constexpr const Row& nearest(const Row (&rows)[Count], Generation generation) {
    std::size_t index = 0;
    while (index + 1 < Count && rows[index + 1].since <= generation)
        ++index;
    return rows[index];
}

} // namespace cleat::inline CLEAT_ABI::detail
