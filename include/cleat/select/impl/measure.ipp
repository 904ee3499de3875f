#pragma once

#include <cleat/select/detail/timed_kernels.hpp>
#include <cleat/select/measure.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE double measured_fp32(const Device& device) {
    return detail::measure_flops(detail::timed_queue(device), false);
}

CLEAT_INLINE double measured_fp64(const Device& device) {
    return device.has_fp64() ? detail::measure_flops(detail::timed_queue(device), true) : 0;
}

CLEAT_INLINE Measurement measure(const Device& device) {
    const Queue queue = detail::timed_queue(device);
    const double fp32 = detail::measure_flops(queue, false);
    return {fp32, device.has_fp64() ? detail::measure_flops(queue, true) : 0, detail::measure_bandwidth(queue, fp32)};
}

} // namespace cleat::inline CLEAT_ABI
