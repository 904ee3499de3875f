/// \file
/// The meaning of `CLEAT_DEVICE`.
#pragma once

#include <cleat/runtime/detail/drivers/names.hpp>
#include <cleat/select/facts.hpp>

namespace cleat::inline CLEAT_ABI::detail {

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
