/// \file
/// What commands need to know of a device.
#pragma once

#include <cleat/runtime/device.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The limits of a device, which are read from the driver once.
struct DeviceLimits {
    std::uint64_t max_allocation = 0;
    std::uint64_t local_memory = 0;
    std::size_t max_group_size = 0;
    Size3 max_group_extent{1, 1, 1};
    std::size_t alignment = 1; ///< The alignment of a sub-buffer's origin, in bytes.
    std::size_t compute_units = 1;
    bool is_cpu = false;
    bool shares_host_memory = false;
};

DeviceLimits read_limits(const Device& device);

/// Returns how many compute units a launch should keep busy, which is at least 1. It replaces a driver's placeholder.
std::size_t units_to_fill(const Device& device);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/device_limits.ipp>
#endif
