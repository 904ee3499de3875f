/// \file
/// The levels of shared virtual memory.
#pragma once

#include <cleat/runtime/device.hpp>

namespace cleat::inline CLEAT_ABI {

/// How closely the host and the devices share virtual memory. Each level includes the levels before it.
enum class SvmLevel {
    none,    ///< There is no shared virtual memory.
    coarse,  ///< The host may access the memory only while it is mapped.
    fine,    ///< The host needs no mapping, and sees a kernel's writes once the kernel is complete.
    atomics, ///< The host and the device see each other's atomic operations while a kernel runs.
};

/// Returns the highest level of shared virtual memory that the device supports.
[[nodiscard]] CLEAT_SETUP inline SvmLevel svm_level(const Device& device) {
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
