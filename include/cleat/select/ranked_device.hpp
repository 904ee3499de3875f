/// \file
/// A device in a ranking, and the verdict on a device.
#pragma once

#include <cleat/runtime/device.hpp>
#include <cleat/select/estimate.hpp>

namespace cleat::inline CLEAT_ABI {

/// A device that meets the requirements, and what decided its place.
struct RankedDevice {
    Device device{};       ///< The device.
    FlopsEstimate flops{}; ///< The device's estimated peak rate.
    DeviceFacts facts{};   ///< The driver's answers from which the peak was estimated.
    double score = 0;      ///< The peak times its efficiency, or the result of `Requirements::score`.
};

/// A device, and whether and why selection accepts it.
struct DeviceVerdict {
    Device device{};       ///< The device.
    bool accepted = false; ///< Whether `rank_devices` would list the device.
    std::string reason{};  ///< Why the device is rejected; empty if it is accepted.
    std::size_t index = 0; ///< The device's index in `devices()`, which is its number for `CLEAT_DEVICE`.
    std::size_t rank = 0;  ///< 1 for the best device; 0 if the device is rejected.
    double score = 0;      ///< The same as `RankedDevice::score`, if the device is accepted.
    FlopsEstimate flops{}; ///< The device's estimated peak rate.
    DeviceFacts facts{};   ///< The driver's answers from which the peak was estimated.
    /// Set only for the best device, if its rank depends on a guess. It names the device whose speed was guessed, and
    /// says how to measure or override.
    std::string doubt{};
};

} // namespace cleat::inline CLEAT_ABI
