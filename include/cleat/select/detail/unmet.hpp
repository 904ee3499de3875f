/// \file
/// Whether a device meets the requirements, and whether it matches `CLEAT_DEVICE`.
#pragma once

#include <cleat/runtime/detail/drivers/names.hpp>
#include <cleat/select/requirements.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// OpenCL C 3.0 does not meet a need for 2.0, because 3.0 makes the features of 2.0 optional.
CLEAT_SETUP inline bool has_c_version(const DeviceFacts& facts, Version need) {
    for (const Version listed : facts.c_versions)
        if (listed.major == need.major && listed >= need)
            return true;
    return facts.c_version >= need;
}

/// Describes every requirement that the facts do not meet. Returns "" if they meet all requirements.
CLEAT_SETUP inline std::string unmet(const DeviceFacts& facts, const Requirements& need) {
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
    reject_if(!has_c_version(facts, need.min_c_version),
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
    if (need.uuid) {
        std::string uuid;
        for (const unsigned byte : *need.uuid)
            uuid += hex(byte, 2);
        reject_if(facts.uuid != uuid,
                  {"its UUID is ", facts.uuid.empty() ? Piece{"unknown"} : Piece{facts.uuid}, ", not ", uuid});
    }
    return reasons;
}

enum class OverrideMatch { none, by_maker, direct };

/// Returns how well a value of `CLEAT_DEVICE` matches the device at `index` of `devices()`. Only the closest matches
/// are accepted. So "intel" means Intel's hardware if there is any, and not another maker's processor under Intel's
/// runtime.
CLEAT_SETUP inline OverrideMatch match_override(std::string_view value, const DeviceFacts& facts, std::size_t index) {
    const auto direct_if = [](bool matches) { return matches ? OverrideMatch::direct : OverrideMatch::none; };
    for (const DeviceType type : {DeviceType::cpu, DeviceType::gpu, DeviceType::accelerator, DeviceType::custom})
        if (lower_case(value) == to_string(type))
            return direct_if((facts.type & type) == type);
    // One or two digits are an index. A longer number is part of a name, as in CLEAT_DEVICE=4090.
    if (!value.empty() && value.size() <= 2 && value.find_first_not_of("0123456789") == std::string_view::npos)
        return direct_if(number_after(value, "") == index);
    if (contains_any_case(facts.title(), value))
        return OverrideMatch::direct;
    const bool by_maker = contains_any_case(facts.vendor, value) || contains_any_case(facts.platform, value);
    return by_maker ? OverrideMatch::by_maker : OverrideMatch::none;
}

} // namespace cleat::inline CLEAT_ABI::detail
