/// \file
/// The verdict on every device, for a list that a user chooses from or for a bug report.
#pragma once

#include <cleat/select/estimate.hpp>
#include <cleat/select/requirements.hpp>

namespace cleat::inline CLEAT_ABI {

/// A device, and whether and why selection accepts it.
struct DeviceVerdict {
    Device device{};       ///< The device.
    bool accepted = false; ///< Whether `rank_devices` would list it.
    std::string reason{};  ///< Why the device is rejected; empty if it is accepted.
    std::size_t index = 0; ///< Its index in `devices()`, which is its number for `CLEAT_DEVICE`.
    std::size_t rank = 0;  ///< 1 for the best device; 0 if the device is rejected.
    double score = 0;      ///< The same as `RankedDevice::score`, if the device is accepted.
    FlopsEstimate flops{}; ///< Its estimated peak.
    DeviceFacts facts{};   ///< The driver's answers from which the peak was estimated.
    /// Set only for the best device, if its rank depends on a guess. It names the device whose speed was guessed, and
    /// says how to measure or override.
    std::string doubt{};
};

/// Returns a verdict on every device: first the devices of `rank_devices(need)` in that order, and then the rejected
/// devices. Logs each verdict. It does not throw when no device is suitable, whatever `CLEAT_DEVICE` says.
[[nodiscard]] std::vector<DeviceVerdict> survey_devices(const Requirements& need = {});

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/select/impl/survey_devices.ipp>
#endif
