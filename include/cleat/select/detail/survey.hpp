/// \file
/// Judges each device, ranks the suitable devices, and records why each other device is rejected.
#pragma once

#include <cleat/select/detail/answers.hpp>
#include <cleat/select/detail/order.hpp>
#include <cleat/select/detail/same_hardware.hpp>
#include <cleat/select/detail/unmet.hpp>
#include <cleat/select/read_facts.hpp>

#include <list>

namespace cleat::inline CLEAT_ABI::detail {

struct Candidate : DeviceVerdict {
    cl_platform_id platform = nullptr;
    const Candidate* duplicate_of = nullptr;
    OverrideMatch match = OverrideMatch::direct;
};

/// Returns the index in `all` of the device, or of its parent for a sub-device. Returns `all.size()` if there is none.
CLEAT_SETUP inline std::size_t index_among(const std::vector<Device>& all, const Device& device) {
    for (cl_device_id raw = device.native(); raw; raw = query_or<cl_device_id>(raw, CL_DEVICE_PARENT_DEVICE))
        for (std::size_t index = 0; index < all.size(); ++index)
            if (all[index].native() == raw)
                return index;
    return all.size();
}

/// Gives a layer's device the estimate of the same hardware under a native driver, which can count its units.
CLEAT_SETUP inline void copy_native_estimate(Candidate& layered, const std::list<Candidate>& all) {
    const Candidate* native = nullptr;
    for (const Candidate& other : all)
        if (driver_kind(other.facts) == DriverKind::native && other.flops.confidence >= FlopsConfidence::medium &&
            same_hardware(other.facts, layered.facts) && (!native || other.flops.efficiency > native->flops.efficiency))
            native = &other;
    if (!native)
        return;
    FlopsEstimate& flops = layered.flops;
    flops.fp64 =
        native->facts.fp64 && layered.facts.fp64 ? native->flops.fp64 : flops.fp64 * native->flops.fp32 / flops.fp32;
    flops.fp32 = native->flops.fp32;
    flops.efficiency = native->flops.efficiency * layer_efficiency;
    flops.confidence = FlopsConfidence::medium;
    flops.basis = text({native->flops.basis, ", a guess from its native driver"});
}

CLEAT_SETUP inline void score_candidate(Candidate& candidate, const Requirements& need) {
    candidate.score = (need.fp64 ? candidate.flops.fp64 : candidate.flops.fp32) * candidate.flops.efficiency;
    try {
        if (need.predicate && !need.predicate(candidate.device))
            candidate.reason = text({"the predicate refuses it"});
        else if (need.score)
            candidate.score = need.score(candidate.device);
    } catch (const Error& error) {
        candidate.reason = error.what();
    }
    if (candidate.score != candidate.score)
        candidate.reason = text({"its score is not a number"});
}

/// Whether `other` is the same hardware as `kept`. A platform never lists a device twice, so `kept` has at most one
/// duplicate on each other platform.
CLEAT_SETUP inline bool duplicates(const Candidate& other, const Candidate& kept, const std::list<Candidate>& all) {
    if (other.device == kept.device)
        return true;
    for (const Candidate& earlier : all)
        if (earlier.duplicate_of == &kept && earlier.platform == other.platform)
            return earlier.device == other.device;
    return other.platform != kept.platform && same_hardware(other.facts, kept.facts);
}

/// Ranks each suitable device, or rejects it if the same hardware is available under a better driver.
CLEAT_SETUP inline void assign_ranks(std::list<Candidate>& all, bool by_estimate) {
    std::list<Candidate*> suitable;
    for (Candidate& candidate : all)
        if (candidate.reason.empty())
            suitable.push_back(&candidate);

    const auto sort = [&](bool (*before)(const DeviceVerdict&, const DeviceVerdict&, bool)) {
        suitable.sort([=](const Candidate* a, const Candidate* b) { return before(*a, *b, by_estimate); });
    };
    sort(is_better_driver);
    for (Candidate* next : suitable) {
        for (auto kept = suitable.begin(); *kept != next && !next->duplicate_of; ++kept)
            if (!(*kept)->duplicate_of && duplicates(*next, **kept, all))
                next->duplicate_of = *kept;
        if (next->duplicate_of)
            next->reason = text({"it is the same hardware as device ", next->duplicate_of->index});
    }

    sort(goes_before);
    std::size_t rank = 1;
    for (Candidate* next : suitable)
        if (!next->duplicate_of)
            next->rank = rank++;
}

/// Returns the verdict on each of the `given` devices, in their order. `all` is the result of `devices()`.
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
        candidate.reason = unmet(candidate.facts, need);
        candidate.match = match_override(override_value, candidate.facts, candidate.index);
        if (candidate.match == OverrideMatch::direct)
            closest = OverrideMatch::direct;
    }
    for (Candidate& candidate : candidates) {
        if (driver_kind(candidate.facts) == DriverKind::layer)
            copy_native_estimate(candidate, candidates);
        if (candidate.match != closest)
            append(candidate.reason,
                   {candidate.reason.empty() ? "" : "; ", "it does not match CLEAT_DEVICE=", override_value});
        if (candidate.reason.empty())
            score_candidate(candidate, need);
    }
    assign_ranks(candidates, !need.score);
    return candidates;
}

} // namespace cleat::inline CLEAT_ABI::detail
