/// \file
/// The work-items of one call to the driver.
#pragma once

#include <cleat/core/detail/sizes.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// One call of `clEnqueueNDRangeKernel`. A group of 0 is left to the driver.
struct Grid {
    Size3 offset{};
    Size3 size{1, 1, 1};
    Size3 group{};
};

/// What decides a good work-group for one kernel on one device.
struct GroupPolicy {
    std::size_t max_size = 1;
    Size3 max_extent{1, 1, 1};
    bool is_cpu = false;
    std::size_t compute_units = 1;
};

} // namespace cleat::inline CLEAT_ABI::detail
