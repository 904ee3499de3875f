#pragma once

#include <cleat/select/best_device.hpp>
#include <cleat/select/detail/verdicts.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

CLEAT_INLINE std::vector<RankedDevice> rank_among(const std::vector<Device>& given, const Requirements& need) {
    return ranking_of(verdicts(given, devices(), need, false));
}

CLEAT_INLINE Device best_among(const std::vector<Device>& given, const Requirements& need) {
    return ranking_of(verdicts(given, devices(), need, true))[0].device;
}

} // namespace detail

CLEAT_INLINE FlopsEstimate estimate_flops(const Device& device) { return estimate_flops(device_facts(device)); }

CLEAT_INLINE std::vector<RankedDevice> rank_devices(const Requirements& need) {
    const std::vector<Device> all = devices();
    return detail::ranking_of(detail::verdicts(all, all, need, false));
}

CLEAT_INLINE Device best_device(const Requirements& need) {
    const std::vector<Device> all = devices();
    return detail::ranking_of(detail::verdicts(all, all, need, true))[0].device;
}

} // namespace cleat::inline CLEAT_ABI
