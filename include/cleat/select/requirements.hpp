/// \file
/// What a program needs of a device.
#pragma once

#include <cleat/runtime/device.hpp>
#include <cleat/select/facts.hpp>
#include <cleat/select/names.hpp>

#include <functional>

namespace cleat::inline CLEAT_ABI {

/// What a device must offer. The defaults ask for nothing.
struct Requirements {
    DeviceType type = DeviceType::all;     ///< Any of these kinds.
    Version min_version{};                 ///< Of OpenCL, on both the device and its platform.
    Version min_c_version{};               ///< Of OpenCL C.
    bool images = false;                   ///< Support for images.
    bool fp64 = false;                     ///< Support for `double`. Devices are then ranked by their fp64 rate.
    std::uint64_t min_memory = 0;          ///< Global memory, in bytes.
    std::vector<std::string> extensions{}; ///< All of these, by their whole names.
    std::string name{};                    ///< A part of the device's or board's name, in any letter case.
    std::string platform{};                ///< A part of the platform's name, in any letter case.
    /// A test of your own, asked only of devices that meet the rest. An `Error` from it rejects the device.
    std::function<bool(const Device&)> predicate{};
    /// Ranks by this in place of the estimate, highest first: `measured_fp32`, say. An `Error` rejects the device.
    std::function<double(const Device&)> score{};
};

namespace detail {

/// Every requirement that the facts do not meet, in words; empty where they meet all.
CLEAT_COLD inline std::string unmet(const DeviceFacts& facts, const Requirements& need) {
    std::string reasons;
    const auto reject_if = [&reasons](bool fails, Pieces reason) {
        if (fails)
            append(reasons, {reasons.empty() ? "" : "; ", text(reason)});
    };
    reject_if(!facts.available, {"it is not available"});
    reject_if((facts.type & need.type) == DeviceType{},
              {"its type is ", to_string(facts.type), ", not ", to_string(need.type)});
    reject_if(facts.version != Version{} && facts.version < Version{1, 2},
              {"it is older than OpenCL 1.2, which cleat needs"});
    reject_if(facts.version < need.min_version, {"it has OpenCL ", facts.version.major, ".", facts.version.minor,
                                                 ", below ", need.min_version.major, ".", need.min_version.minor});
    reject_if(facts.c_version < need.min_c_version,
              {"it has OpenCL C ", facts.c_version.major, ".", facts.c_version.minor, ", below ",
               need.min_c_version.major, ".", need.min_c_version.minor});
    reject_if(need.images && !facts.images, {"it has no images"});
    reject_if(need.fp64 && !facts.fp64, {"it has no fp64"});
    reject_if(facts.memory < need.min_memory, {"it has ", facts.memory, " bytes of memory, below ", need.min_memory});
    for (const std::string& extension : need.extensions)
        reject_if(!has_word(facts.extensions, extension), {"it lacks the extension ", extension});
    reject_if(!contains_any_case(facts.title(), need.name), {"its name does not hold \"", need.name, "\""});
    reject_if(!contains_any_case(facts.platform, need.platform),
              {"its platform's name does not hold \"", need.platform, "\""});
    return reasons;
}

} // namespace detail
} // namespace cleat::inline CLEAT_ABI
