#pragma once

#include <cleat/runtime/detail/device_limits.hpp>
#include <cleat/runtime/detail/drivers/quirks.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::size_t units_to_fill(const Device& device) {
    const std::size_t reported = device.compute_units();
    if (reported > 1 && reported < 9999) // Freedreno reports 9999 for every chip
        return reported;
    if (reported <= 1 && !quirks_of(device).hides_units)
        return 1;
    // Assume a large GPU of its kind, because spare work-groups cost less than idle units.
    return device.shares_host_memory() ? 16 : 64;
}

CLEAT_INLINE DeviceLimits read_limits(const Device& device) {
    DeviceLimits limits{.max_allocation = device.max_allocation(),
                        .local_memory = device.local_memory(),
                        .max_group_size = device.max_group_size(),
                        .alignment = (device.info<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() + 7) / 8,
                        .compute_units = units_to_fill(device),
                        .is_cpu = device.is(DeviceType::cpu),
                        .shares_host_memory = device.shares_host_memory()};
    const std::vector<std::size_t> extent = device.info<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    for (std::size_t axis = 0; axis < extent.size() && axis < 3; ++axis)
        limits.max_group_extent[axis] = extent[axis];
    return limits;
}

} // namespace cleat::inline CLEAT_ABI::detail
