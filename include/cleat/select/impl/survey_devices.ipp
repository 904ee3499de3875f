#pragma once

#include <cleat/select/detail/verdicts.hpp>
#include <cleat/select/survey_devices.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE std::vector<DeviceVerdict> survey_devices(const Requirements& need) {
    const std::vector<Device> all = devices();
    const std::list<detail::Candidate> candidates = detail::logged_survey(all, all, need);
    std::vector<DeviceVerdict> verdicts(candidates.size());
    std::size_t next_rejected = detail::count_ranked(candidates);
    for (const detail::Candidate& one : candidates)
        verdicts[one.rank != 0 ? one.rank - 1 : next_rejected++] = one;
    return verdicts;
}

} // namespace cleat::inline CLEAT_ABI
