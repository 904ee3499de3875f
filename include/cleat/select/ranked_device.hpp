/// \file
/// A device in a ranking.
#pragma once

#include <cleat/runtime/device.hpp>
#include <cleat/select/estimate.hpp>

namespace cleat::inline CLEAT_ABI {

/// A device that meets the requirements, and what decided its place.
struct RankedDevice {
    Device device{};       ///< The device.
    FlopsEstimate flops{}; ///< Its estimated peak.
    DeviceFacts facts{};   ///< The driver's answers from which the peak was estimated.
    double score = 0;      ///< The peak times its efficiency, or the result of `Requirements::score`.
};

} // namespace cleat::inline CLEAT_ABI
