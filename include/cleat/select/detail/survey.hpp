/// \file
/// Judges each device, orders those that suit, and keeps the reason against each of the others.
#pragma once

#include <cleat/select/detail/asker.hpp>
#include <cleat/select/detail/override.hpp>
#include <cleat/select/detail/same_hardware.hpp>
#include <cleat/select/detail/unmet.hpp>
#include <cleat/select/ranked_device.hpp>
#include <cleat/select/read_facts.hpp>

#include <algorithm>
#include <set>

namespace cleat::inline CLEAT_ABI::detail {

struct Candidate : RankedDevice {
    std::size_t index = 0;   ///< In `devices()`, as `CLEAT_DEVICE` counts.
    std::string rejection{}; ///< Empty where the device suits.
    std::size_t rank = 0;    ///< From 1; 0 where it is rejected.
    cl_platform_id platform = nullptr;
    const Candidate* duplicate_of = nullptr;
    OverrideMatch match = OverrideMatch::direct;
};

/// A total order up to identical devices, so that the loader's order of platforms decides nothing.
CLEAT_SETUP inline bool goes_before(const RankedDevice& a, const RankedDevice& b) {
    const auto builds_source = [](const DeviceFacts& f) { return f.compiler && f.type != DeviceType::custom; };
    if (builds_source(a.facts) != builds_source(b.facts))
        return builds_source(a.facts);
    if (driver_kind(a.facts) != driver_kind(b.facts))
        return driver_kind(a.facts) < driver_kind(b.facts);
    if (a.score != b.score)
        return a.score > b.score;
    if (a.facts.memory != b.facts.memory)
        return a.facts.memory > b.facts.memory;
    for (const auto field : {&DeviceFacts::name, &DeviceFacts::platform, &DeviceFacts::pci_address, &DeviceFacts::uuid})
        if (a.facts.*field != b.facts.*field)
            return a.facts.*field < b.facts.*field;
    return false;
}

/// The place in `all` of the device, or of the one that it is a part of.
CLEAT_SETUP inline std::size_t index_among(const std::vector<Device>& all, const Device& device) {
    for (cl_device_id raw = device.native(); raw; raw = Asker{raw}.handle<cl_device_id>(CL_DEVICE_PARENT_DEVICE))
        for (std::size_t index = 0; index < all.size(); ++index)
            if (all[index].native() == raw)
                return index;
    return all.size();
}

CLEAT_SETUP inline void score_candidate(Candidate& candidate, const Requirements& need) {
    candidate.score = (need.fp64 ? candidate.flops.fp64 : candidate.flops.fp32) * candidate.flops.efficiency;
    try {
        if (need.predicate && !need.predicate(candidate.device))
            candidate.rejection = "the predicate refuses it";
        else if (need.score)
            candidate.score = need.score(candidate.device);
    } catch (const Error& error) {
        candidate.rejection = error.what();
    }
    if (candidate.score != candidate.score)
        candidate.rejection = "its score is not a number";
}

/// One platform never lists a device twice, so `kept` stands for at most one device of each other platform.
CLEAT_SETUP inline bool duplicates(const Candidate& other, const Candidate& kept, const std::vector<Candidate>& all) {
    if (other.device == kept.device)
        return true;
    for (const Candidate& earlier : all)
        if (earlier.duplicate_of == &kept && earlier.platform == other.platform)
            return earlier.device == other.device;
    return other.platform != kept.platform && same_hardware(other.facts, kept.facts);
}

/// Gives each device that suits a rank, or rejects it as a duplicate of a better one.
CLEAT_SETUP inline void assign_ranks(std::vector<Candidate>& all) {
    const auto better = [](const Candidate* a, const Candidate* b) { return goes_before(*a, *b); };
    std::multiset<Candidate*, decltype(better)> order;
    for (Candidate& candidate : all)
        if (candidate.rejection.empty())
            order.insert(&candidate);
    std::size_t rank = 1;
    for (Candidate* best : order) {
        for (const Candidate& kept : all)
            if (kept.rank != 0 && !best->duplicate_of && duplicates(*best, kept, all))
                best->duplicate_of = &kept;
        if (const Candidate* kept = best->duplicate_of)
            best->rejection = text({"it is the same hardware as device ", kept->index});
        else
            best->rank = rank++;
    }
}

/// The verdict on each of the `given` devices, in their order. `all` is `devices()`.
CLEAT_SETUP inline std::vector<Candidate> survey(const std::vector<Device>& given, const std::vector<Device>& all,
                                                 const Requirements& need, std::string_view override_value) {
    std::vector<Candidate> candidates(given.size());
    OverrideMatch closest = OverrideMatch::by_maker;
    for (std::size_t at = 0; at < given.size(); ++at) {
        Candidate& candidate = candidates[at];
        candidate.device = given[at];
        candidate.facts = device_facts(given[at]);
        candidate.flops = estimate_flops(candidate.facts);
        candidate.index = &given == &all ? at : index_among(all, given[at]);
        candidate.platform = Asker{given[at].native()}.handle<cl_platform_id>(CL_DEVICE_PLATFORM);
        candidate.rejection = unmet(candidate.facts, need);
        candidate.match = match_override(override_value, candidate.facts, candidate.index);
        if (candidate.match == OverrideMatch::direct)
            closest = OverrideMatch::direct;
    }
    for (Candidate& candidate : candidates) {
        if (candidate.match != closest)
            append(candidate.rejection,
                   {candidate.rejection.empty() ? "" : "; ", "it does not match CLEAT_DEVICE=", override_value});
        if (candidate.rejection.empty())
            score_candidate(candidate, need);
    }
    assign_ranks(candidates);
    return candidates;
}

} // namespace cleat::inline CLEAT_ABI::detail
