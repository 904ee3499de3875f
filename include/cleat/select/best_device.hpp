/// \file
/// Choosing a device. Nothing here creates a context or runs a kernel.
#pragma once

#include <cleat/select/ranked_device.hpp>
#include <cleat/select/read_facts.hpp>
#include <cleat/select/requirements.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

std::vector<RankedDevice> rank_among(const std::vector<Device>& given, const Requirements& need);
Device best_among(const std::vector<Device>& given, const Requirements& need);

} // namespace detail

/// The peak rate of a device, from its architecture. A failing query makes it a guess, not an error.
[[nodiscard]] FlopsEstimate estimate_flops(const Device& device);

/// The devices that meet `need`, best first, each physical device once; empty where none does. Logs each verdict.
/// `CLEAT_DEVICE` narrows the list, and throws an `Error` if it rules out every device that suits.
[[nodiscard]] std::vector<RankedDevice> rank_devices(const Requirements& need = {});

// These overloads are templates so that a braced list that could be either argument means `Requirements`.

/// The same among given devices, such as a context's or a platform's.
template <class = void>
[[nodiscard]] std::vector<RankedDevice> rank_devices(const std::vector<Device>& given, const Requirements& need = {}) {
    return detail::rank_among(given, need);
}

/// The first of `rank_devices(need)`. Throws an `Error` that lists each device and why it fails, or that says how to
/// get a driver.
[[nodiscard]] Device best_device(const Requirements& need = {});

/// The same among given devices.
template <class = void>
[[nodiscard]] Device best_device(const std::vector<Device>& given, const Requirements& need = {}) {
    return detail::best_among(given, need);
}

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/select/impl/best_device.ipp>
#endif
