/// \file
/// The verdict on every device, for a list that the user chooses from or a report of a fault.
#pragma once

#include <cleat/select/estimate.hpp>
#include <cleat/select/requirements.hpp>

namespace cleat::inline CLEAT_ABI {

/// A device, and what selection made of it.
struct DeviceVerdict {
    Device device{};       ///< The device.
    bool accepted = false; ///< Whether `rank_devices` would list it.
    std::string reason{};  ///< Why it is rejected; empty where it is accepted.
    std::size_t index = 0; ///< Its place in `devices()`, as `CLEAT_DEVICE` counts.
    std::size_t rank = 0;  ///< From 1 for the best; 0 where it is rejected.
    double score = 0;      ///< As in `RankedDevice`, where it is accepted.
    FlopsEstimate flops{}; ///< Its estimated peak.
    DeviceFacts facts{};   ///< What the estimate rests on.
    std::string doubt{};   ///< For the best device, where its place rests on a guess: whose, and what to do about it.
};

/// Every device: those of `rank_devices(need)` in its order, and then the rejected ones. Logs each verdict. It is no
/// error if none suits, whatever `CLEAT_DEVICE` says.
[[nodiscard]] std::vector<DeviceVerdict> survey_devices(const Requirements& need = {});

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/select/impl/survey_devices.ipp>
#endif
