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
        verdicts[one.rank != 0 ? one.rank - 1 : next_rejected++] = {.device = one.device,
                                                                    .accepted = one.rank != 0,
                                                                    .reason = one.rejection,
                                                                    .index = one.index,
                                                                    .rank = one.rank,
                                                                    .score = one.score,
                                                                    .flops = one.flops,
                                                                    .facts = one.facts,
                                                                    .doubt =
                                                                        detail::doubt_about(one, candidates, need)};
    return verdicts;
}

} // namespace cleat::inline CLEAT_ABI
