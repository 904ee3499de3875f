/// \file
/// Which of two devices goes first.
#pragma once

#include <cleat/select/ranked_device.hpp>

namespace cleat::inline CLEAT_ABI::detail {

inline bool builds_source(const DeviceFacts& facts) { return facts.compiler && facts.type != DeviceType::custom; }

/// A device of an earlier class ranks before a device of a later class, whatever their scores.
enum class RankClass { hardware, absurd_hardware, software, simulator };

/// An absurd answer lowers a device's class only if its score is estimated from the driver's answers.
CLEAT_SETUP inline RankClass rank_class_of(const DeviceVerdict& device, bool by_estimate) {
    const DriverKind kind = driver_kind(device.facts);
    if (kind >= DriverKind::software)
        return kind == DriverKind::software ? RankClass::software : RankClass::simulator;
    return by_estimate && device.flops.confidence == FlopsConfidence::none ? RankClass::absurd_hardware
                                                                           : RankClass::hardware;
}

/// Whether `a` ranks before `b`. Only identical devices tie, so the loader's order of platforms decides nothing.
CLEAT_SETUP inline bool goes_before(const DeviceVerdict& a, const DeviceVerdict& b, bool by_estimate) {
    if (builds_source(a.facts) != builds_source(b.facts))
        return builds_source(a.facts);
    if (rank_class_of(a, by_estimate) != rank_class_of(b, by_estimate))
        return rank_class_of(a, by_estimate) < rank_class_of(b, by_estimate);
    if (a.score != b.score)
        return a.score > b.score;
    if (driver_kind(a.facts) != driver_kind(b.facts))
        return driver_kind(a.facts) < driver_kind(b.facts);
    if (a.facts.memory != b.facts.memory)
        return a.facts.memory > b.facts.memory;
    for (const auto field : {&DeviceFacts::name, &DeviceFacts::platform, &DeviceFacts::pci_address, &DeviceFacts::uuid})
        if (a.facts.*field != b.facts.*field)
            return a.facts.*field < b.facts.*field;
    return false;
}

/// Whether `a` is the better of two drivers of one device. A native driver with plausible answers goes before a layer,
/// whatever their scores.
CLEAT_SETUP inline bool is_better_driver(const DeviceVerdict& a, const DeviceVerdict& b, bool by_estimate) {
    if (builds_source(a.facts) == builds_source(b.facts) &&
        rank_class_of(a, by_estimate) == rank_class_of(b, by_estimate) && driver_kind(a.facts) != driver_kind(b.facts))
        return driver_kind(a.facts) < driver_kind(b.facts);
    return goes_before(a, b, by_estimate);
}

} // namespace cleat::inline CLEAT_ABI::detail
