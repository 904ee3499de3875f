#pragma once

#include <cleat/select/best_device.hpp>
#include <cleat/select/detail/verdicts.hpp>

namespace cleat::inline CLEAT_ABI {
CLEAT_INLINE std::vector<RankedDevice> detail::rank_among(const std::vector<Device>* given, const Requirements& need,
                                                          bool must_find) {
    const std::vector<Device> all = devices();
    const std::list<Candidate> candidates = logged_survey(given ? *given : all, all, need);
    std::vector<RankedDevice> ranking(count_ranked(candidates));
    for (const Candidate& one : candidates) {
        if (one.accepted)
            ranking[one.rank - 1] = {one.device, one.flops, one.facts, one.score};
        must_find = must_find || (!device_override().empty() && unmet(one.facts, need).empty());
    }
    if (ranking.empty() && must_find)
        fail_selection(candidates, !all.empty());
    return ranking;
}

CLEAT_INLINE FlopsEstimate estimate_flops(const Device& device) { return estimate_flops(device_facts(device)); }

CLEAT_INLINE std::vector<RankedDevice> rank_devices(const Requirements& need) {
    return detail::rank_among(nullptr, need, false);
}

CLEAT_INLINE Device best_device(const Requirements& need) { return detail::rank_among(nullptr, need, true)[0].device; }

} // namespace cleat::inline CLEAT_ABI
