#pragma once

#include <cleat/memory/svm_level.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE SvmLevel svm_level(const Device& device) {
    constexpr cl_bitfield needs[] = {0, 0b0001, 0b0010, 0b1010}; // in the order of SvmLevel
    if (!detail::supports(device, {2, 0}))
        return SvmLevel::none;
    const cl_bitfield has = detail::query_or<cl_bitfield>(device.native(), detail::later::device_svm_capabilities);
    int level = static_cast<int>(SvmLevel::atomics);
    while ((has & needs[level]) != needs[level])
        --level;
    return static_cast<SvmLevel>(level);
}

} // namespace cleat::inline CLEAT_ABI
