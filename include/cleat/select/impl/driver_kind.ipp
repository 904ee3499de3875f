#pragma once

#include <cleat/runtime/detail/drivers/recognise.hpp>
#include <cleat/select/driver_kind.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE DriverKind driver_kind(const DeviceFacts& facts) {
    return detail::kind_of_driver(facts.platform, facts.name);
}

CLEAT_INLINE std::string to_string(DriverKind kind) {
    constexpr const char* names[] = {"native", "layer", "software", "simulator"};
    return names[static_cast<int>(kind)];
}

CLEAT_INLINE bool detail::runs_on_cpu(const DeviceFacts& facts) {
    return (facts.type & DeviceType::cpu) == DeviceType::cpu || driver_kind(facts) >= DriverKind::software;
}
} // namespace cleat::inline CLEAT_ABI
