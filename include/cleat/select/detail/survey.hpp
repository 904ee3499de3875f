/// \file
/// Judges each device, orders those that suit, and keeps the reason against each of the others.
#pragma once

#include <cleat/select/detail/efficiency.hpp>
#include <cleat/select/detail/order.hpp>
#include <cleat/select/detail/override.hpp>
#include <cleat/select/detail/same_hardware.hpp>
#include <cleat/select/detail/unmet.hpp>
#include <cleat/select/read_facts.hpp>

#include <list>

namespace cleat::inline CLEAT_ABI::detail {

struct Candidate : RankedDevice {
    std::size_t index = 0;   ///< In `devices()`, as `CLEAT_DEVICE` counts.
    std::string rejection{}; ///< Empty where the device suits.
    std::size_t rank = 0;    ///< From 1; 0 where it is rejected.
    cl_platform_id platform = nullptr;
    const Candidate* duplicate_of = nullptr;
    OverrideMatch match = OverrideMatch::direct;
};

/// The place in `all` of the device, or of the one that it is a part of.
CLEAT_SETUP inline std::size_t index_among(const std::vector<Device>& all, const Device& device) {
    for (cl_device_id raw = device.native(); raw; raw = query_or<cl_device_id>(raw, CL_DEVICE_PARENT_DEVICE))
        for (std::size_t index = 0; index < all.size(); ++index)
            if (all[index].native() == raw)
                return index;
    return all.size();
}

/// Gives a layer's device the estimate of the same hardware under a native driver, which can count its units.
CLEAT_SETUP inline void borrow_from_twin(Candidate& layered, const std::list<Candidate>& all) {
    const Candidate* twin = nullptr;
    for (const Candidate& other : all)
        if (driver_kind(other.facts) == DriverKind::native && other.flops.confidence >= FlopsConfidence::medium &&
            same_hardware(other.facts, layered.facts) && (!twin || other.flops.efficiency > twin->flops.efficiency))
            twin = &other;
    if (!twin)
        return;
    FlopsEstimate& flops = layered.flops;
    flops.fp64 = twin->facts.fp64 && layered.facts.fp64 ? twin->flops.fp64 : flops.fp64 * twin->flops.fp32 / flops.fp32;
    flops.fp32 = twin->flops.fp32;
    flops.efficiency = twin->flops.efficiency * layer_efficiency;
    flops.confidence = FlopsConfidence::medium;
    flops.basis = text({twin->flops.basis, ", a guess from its native driver"});
}

CLEAT_SETUP inline void score_candidate(Candidate& candidate, const Requirements& need) {
    candidate.score = (need.fp64 ? candidate.flops.fp64 : candidate.flops.fp32) * candidate.flops.efficiency;
    try {
        if (need.predicate && !need.predicate(candidate.device))
            candidate.rejection = text({"the predicate refuses it"});
        else if (need.score)
            candidate.score = need.score(candidate.device);
    } catch (const Error& error) {
        candidate.rejection = error.what();
    }
    if (candidate.score != candidate.score)
        candidate.rejection = text({"its score is not a number"});
}

/// One platform never lists a device twice, so `kept` stands for at most one device of each other platform.
CLEAT_SETUP inline bool duplicates(const Candidate& other, const Candidate& kept, const std::list<Candidate>& all) {
    if (other.device == kept.device)
        return true;
    for (const Candidate& earlier : all)
        if (earlier.duplicate_of == &kept && earlier.platform == other.platform)
            return earlier.device == other.device;
    return other.platform != kept.platform && same_hardware(other.facts, kept.facts);
}

/// Gives each device that suits a rank, or rejects it as a duplicate of the same hardware under a better driver.
CLEAT_SETUP inline void assign_ranks(std::list<Candidate>& all, bool by_estimate) {
    std::list<Candidate*> suitable;
    for (Candidate& candidate : all)
        if (candidate.rejection.empty())
            suitable.push_back(&candidate);

    suitable.sort([=](const Candidate* a, const Candidate* b) { return is_better_driver(*a, *b, by_estimate); });
    for (Candidate* next : suitable) {
        for (auto kept = suitable.begin(); *kept != next && !next->duplicate_of; ++kept)
            if (!(*kept)->duplicate_of && duplicates(*next, **kept, all))
                next->duplicate_of = *kept;
        if (next->duplicate_of)
            next->rejection = text({"it is the same hardware as device ", next->duplicate_of->index});
    }

    suitable.sort([=](const Candidate* a, const Candidate* b) { return goes_before(*a, *b, by_estimate); });
    std::size_t rank = 1;
    for (Candidate* next : suitable)
        if (!next->duplicate_of)
            next->rank = rank++;
}

/// The verdict on each of the `given` devices, in their order. `all` is `devices()`.
CLEAT_SETUP inline std::list<Candidate> survey(const std::vector<Device>& given, const std::vector<Device>& all,
                                               const Requirements& need, std::string_view override_value) {
    std::list<Candidate> candidates;
    OverrideMatch closest = OverrideMatch::by_maker;
    for (std::size_t at = 0; at < given.size(); ++at) {
        Candidate& candidate = candidates.emplace_back();
        candidate.device = given[at];
        candidate.facts = device_facts(given[at]);
        candidate.flops = estimate_flops(candidate.facts);
        candidate.index = &given == &all ? at : index_among(all, given[at]);
        candidate.platform = query_or<cl_platform_id>(given[at].native(), CL_DEVICE_PLATFORM);
        candidate.rejection = unmet(candidate.facts, need);
        candidate.match = match_override(override_value, candidate.facts, candidate.index);
        if (candidate.match == OverrideMatch::direct)
            closest = OverrideMatch::direct;
    }
    for (Candidate& candidate : candidates) {
        if (driver_kind(candidate.facts) == DriverKind::layer)
            borrow_from_twin(candidate, candidates);
        if (candidate.match != closest)
            append(candidate.rejection,
                   {candidate.rejection.empty() ? "" : "; ", "it does not match CLEAT_DEVICE=", override_value});
        if (candidate.rejection.empty())
            score_candidate(candidate, need);
    }
    assign_ranks(candidates, !need.score);
    return candidates;
}

} // namespace cleat::inline CLEAT_ABI::detail
