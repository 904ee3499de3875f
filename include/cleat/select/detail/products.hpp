/// \file
/// The peak of a GPU whose units cannot be counted, from its name or else its memory.
#pragma once

#include <cleat/select/detail/architecture/architecture.hpp>

#include <algorithm>
#include <cmath>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the name in lower case, with single spaces and without trade marks.
CLEAT_SETUP inline std::string normalise_name(std::string_view name) {
    std::string words = lower_case(name);
    for (const std::string_view mark : {"(r)", "(tm)"})
        for (std::size_t at = words.find(mark); at != words.npos; at = words.find(mark, at))
            std::fill_n(words.data() + at, mark.size(), ' ');
    return join(split(words, ' '), " ");
}

/// Returns a name that is the same under each driver: "amd radeon rx 6800" for "zink Vulkan 1.3(AMD Radeon RX 6800
/// (RADV NAVI21))".
CLEAT_SETUP inline std::string product_name(std::string_view name) {
    const std::string words = normalise_name(name);
    std::string_view product = words;
    for (const std::string_view wrapper : {"zink", "d3d12", "microsoft direct3d12", "virgl"})
        if (product.starts_with(wrapper))
            product.remove_prefix(product.find('(') + 1);
    if (product.starts_with("mesa "))
        product.remove_prefix(5);
    for (const std::string_view addition : {"(", ")", " compute engine", " r0p", " r1p", " r2p", " r3p"})
        product = product.substr(0, product.find(addition));
    return std::string{trim(product)};
}

struct Product {
    unsigned gflops;
    std::string_view patterns;
};

// Products of about one speed share a row, and the first row that matches counts. The peaks are rounded from the table
// of devices in ProjectPhysX/FluidX3D's README; the places of products that it lacks are model-labelled.
// The memory rule and the factors for variants are rough readings of the same table.
inline constexpr Product nvidia_products[] = {
    {126000, "pro 6000"},
    {105000, "rtx 5090"},
    {90000, "rtx 6000 ada|l40"},
    {83000, "rtx 4090"},
    {67000, "h100|h200|b200|b300"},
    {54000, "rtx 5080|rtx 4080|rtx 5000 ada|pro 5000|pro 4500"},
    {38000, "rtx 3090|rtx a6000|a40|rtx 4500|pro 4000"},
    {30000, "rtx 5070|rtx 4070|rtx 3080|rtx a5000|rtx a5500|a10|l4"},
    {25000, "rtx 4000 ada|rtx 3500|rtx 3000 ada|rtx a4500"},
    {19500, "rtx 5060|rtx 3070|rtx a4000|a100"},
    {15000, "rtx 4060|rtx 8000|rtx 6000|titan rtx|titan v|v100|gv100"},
    {12500, "rtx 5050|rtx 4050|rtx 3060|rtx 2000|rtx 1000|rtx 500|titan xp"},
    {10500, "rtx 2080|a30|rtx 5000|rtx a3000|p100|p40"},
    {9000, "gtx 1080|p5000"},
    {7500, "rtx 3050|rtx 2070|rtx 4000|rtx a2000|rtx a1000|t4"},
    {6500, "rtx 2060|gtx 1070|titan x"},
    {5000, "rtx 2050|rtx 3000|gtx 1660|gtx 980|gtx titan|p4000"},
    {4200, "gtx 1060|gtx 970|gtx 780"},
    {3000, "gtx 1650|gtx 770|gtx 680|t2000|t1200|t500|p2000|mx450|mx550|mx570"},
    {2200, "gtx 1050|gtx 1630|gtx 960|gtx 760|gtx 660|t1000|t600|p1000"},
    {1200, "gt 1030|gtx 750|gtx 950|t400|p620|mx150|mx250|mx330|mx350"},
    {750, "gt 730|gt 740|gt 750|gt 650|940m|940mx|930m|mx110|mx130|k620|k2000"},
    {350, "gt 710|gt 720|gt 630"},
};

inline constexpr Product amd_products[] = {
    {150000, "mi300|mi325|mi350|mi355"},
    {52000, "rx 7900|w7900|navi31"},
    {42000, "rx 9070|r9700|w7800|gfx1201"},
    {33000, "rx 7800|rx 7700|w7700|navi32"},
    {27000, "8060s|8050s|strix_halo|gfx1151"},
    {22000, "rx 9060|rx 7600|rx 6950|rx 6900|w7600|w6900|navi33|gfx1200|mi100|mi210|mi250"},
    {17500, "rx 6800|w6800|navi21"},
    {12000, "rx 6750|rx 6700|w7500|navi22|vega 64|vega 56|vega ii|radeon vii|pro vii"},
    {9000, "rx 6650|rx 6600|w6600|navi23|890m|880m|gfx1150"},
    {8200, "rx 5700|w5700|navi10|r9 fury|r9 nano|780m"},
    {6000, "rx 5600|rx 590|rx 580|rx 480|r9 390|pro 580|5600m"},
    {5000, "rx 6500|rx 5500|rx 570|rx 470|r9 290|w5500|760m|860m|phoenix|gfx1103|gfx1152|krackan"},
    {3600, "rx 6400|wx 5100|hd 7970|rx 5300|w6400|5500m|5300m|r9 380|r9 280|680m|rembrandt"},
    {2400, "rx 560|rx 460|740m|840m"},
    {1700, "660m|vangogh|renoir|vega 11|vega 10|pro 560|pro 555"},
    {1200, "rx 550|rx 540|rx 640|vega 8|vega 7|vega 6|raven"},
    {500, "610m|vega 3|raphael|mendocino|r7 240|r5"},
};

inline constexpr Product intel_products[] = {
    {22000, "gpu max"},
    {18500, "a770|a750"},
    {14000, "b580|b570|a730|bmg"},
    {12000, "a580|b60|b50|dg2"},
    {7000, "b390|b370|a550|a60"},
    {4300, "a380|a370|a40|a50|140v|140t|arc graphics|arc pro graphics"},
    {3200, "a350|a310|130v|130t|lnl"},
    {1900, "iris xe|xe graphics|xe max|mtl|arl"},
    {850, "iris|uhd graphics 770"},
    {550, "uhd graphics 750|uhd graphics 730"},
    {200, "uhd graphics 600|uhd graphics 605|uhd graphics 610"},
    {430, "uhd graphics"},
    {350, "hd graphics"},
};

inline constexpr Product other_products[] = {
    {14200, "s80|s3000"},
    {1500, "arise"},
};

/// The most that a card of an old or entry-level series reaches, however much memory it was sold with; model-labelled.
inline constexpr Product series_ceilings[] = {
    {500, "gt |nvs |geforce 6|geforce 7|geforce 8|geforce 9|r5 |r7 m|radeon 52|radeon 53|radeon 62"},
    {1500, "gts |gtx 4|gtx 5|r7 |r9 m|radeon hd"},
    {4500, "gtx 6|gtx 7|gtx 8|quadro k|tesla k|firepro|r9 "},
    {7000, "gtx 9|quadro m|tesla m"},
    {12000, "quadro p|tesla p|radeon pro wx"},
};

CLEAT_SETUP inline Product find_product(Vendor vendor, std::string_view name) {
    switch (vendor) {
    case Vendor::nvidia: return row_for(nvidia_products, name, {}, WordMatch::whole);
    case Vendor::amd: return row_for(amd_products, name, {}, WordMatch::whole);
    case Vendor::intel: return row_for(intel_products, name, {}, WordMatch::whole);
    default: return row_for(other_products, name, {}, WordMatch::whole);
    }
}

/// Returns the peak in GFLOPS, or 0 if no table has the name. The product's name is tried before the full name, because
/// Mesa adds the chip's code name, which products of several sizes share.
CLEAT_SETUP inline double peak_by_name(const DeviceFacts& facts) {
    const std::string name = normalise_name(facts.title());
    Product product = find_product(vendor_of(facts), product_name(facts.title()));
    if (product.gflops == 0)
        product = find_product(vendor_of(facts), name);
    const double variant = mentions(name, "ti|super|xt|xtx", WordMatch::whole) ? 1.15 : 1;
    const double power_limit = mentions(name, "laptop|mobile|max-q") ? 0.65 : 1;
    return product.gflops * variant * power_limit;
}

/// Returns a peak in GFLOPS, guessed from the size of the memory. A card's speed grows faster than its memory: about 1
/// TFLOPS with 2 GiB, 7 with 8 GiB and 32 with 24 GiB. A GPU that shares the host's memory gets a fixed figure.
CLEAT_SETUP inline double peak_by_memory(const DeviceFacts& facts) {
    const Vendor vendor = vendor_of(facts);
    const bool large_maker = vendor == Vendor::nvidia || vendor == Vendor::amd || vendor == Vendor::intel;
    const double gib = static_cast<double>(facts.memory) / (1U << 30U);
    const bool sold_as_card = mentions(facts.name, "geforce|quadro|tesla|rtx|rx|radeon pro|firepro", WordMatch::whole);
    if (facts.shares_host_memory.value_or(!sold_as_card))
        return vendor == Vendor::amd || vendor == Vendor::nvidia ? 1200 : vendor == Vendor::intel ? 700 : 30;
    const double plausible_gib = gib < 0.25 || gib > 512 ? 2 : (std::min)(gib, 32.0);
    const double gflops = (large_maker ? 380 : 80) * std::pow(plausible_gib, 1.4);
    const double ceiling = row_for(series_ceilings, normalise_name(facts.name)).gflops;
    return ceiling != 0 ? (std::min)(gflops, ceiling) : gflops;
}

} // namespace cleat::inline CLEAT_ABI::detail
