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
[[nodiscard]] SvmLevel svm_level(const Device& device);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/svm_level.ipp>
#endif
