/// \file
/// The work-items of one call to the driver.
#pragma once

#include <cleat/core/detail/sizes.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The range of one call of `clEnqueueNDRangeKernel`. If `group` is all zeros, the driver chooses the work-group.
struct Grid {
    Size3 offset{};
    Size3 size{1, 1, 1};
    Size3 group{};
};

/// The limits and facts from which a work-group is chosen for one kernel on one device.
struct GroupPolicy {
    std::size_t max_size = 1;
    Size3 max_extent{1, 1, 1};
    bool is_cpu = false;
    std::size_t compute_units = 1;
};

} // namespace cleat::inline CLEAT_ABI::detail
