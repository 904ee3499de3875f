/// \file
/// Choosing a device. Nothing here creates a context or runs a kernel.
#pragma once

#include <cleat/select/ranked_device.hpp>
#include <cleat/select/read_facts.hpp>
#include <cleat/select/requirements.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// Ranks the `given` devices, or all devices if `given` is null, and logs the verdicts. If no device is suitable,
/// throws when `must_find` is set or `CLEAT_DEVICE` is the cause.
std::vector<RankedDevice> rank_among(const std::vector<Device>* given, const Requirements& need, bool must_find);

} // namespace detail

/// Estimates the peak rate of a device from its architecture. A failed query makes the result a guess, and does not
/// throw.
[[nodiscard]] FlopsEstimate estimate_flops(const Device& device);

/// Returns the devices that meet `need`, best first, with each physical device once. The list is empty if no device
/// meets `need`. Logs the verdict on each device. `CLEAT_DEVICE` narrows the list, and the call throws an `Error` if
/// `CLEAT_DEVICE` rules out every suitable device.
///
/// \snippet runtime.cpp rank_devices
[[nodiscard]] std::vector<RankedDevice> rank_devices(const Requirements& need = {});

// These overloads are templates so that a braced list that could be either argument means `Requirements`.

/// Ranks only the `given` devices, such as the devices of a context or a platform, as `rank_devices(need)` ranks all
/// devices.
template <class = void>
[[nodiscard]] std::vector<RankedDevice> rank_devices(const std::vector<Device>& given, const Requirements& need = {}) {
    return detail::rank_among(&given, need, false);
}

/// Returns the best device that meets `need`, which is the first device of `rank_devices(need)`. If there is none,
/// throws an `Error` that says why each device was rejected, or how to install a driver.
///
/// \snippet runtime.cpp best_device
[[nodiscard]] Device best_device(const Requirements& need = {});

/// Returns the best of the `given` devices that meets `need`. Throws as `best_device(need)` does.
template <class = void>
[[nodiscard]] Device best_device(const std::vector<Device>& given, const Requirements& need = {}) {
    return detail::rank_among(&given, need, true)[0].device;
}

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/select/impl/best_device.ipp>
#endif
