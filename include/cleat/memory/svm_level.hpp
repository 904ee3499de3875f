/// \file
/// The levels of shared virtual memory.
#pragma once

#include <cleat/runtime/device.hpp>

namespace cleat::inline CLEAT_ABI {

/// How closely the host and devices share virtual memory. Each level includes those before it.
enum class SvmLevel {
    none,    ///< Not at all.
    coarse,  ///< The host touches the memory only while it is mapped.
    fine,    ///< The host needs no mapping, and sees a kernel's writes once the kernel is complete.
    atomics, ///< Atomic operations are seen by both while a kernel runs.
};

/// The highest level of shared virtual memory that a device has.
[[nodiscard]] SvmLevel svm_level(const Device& device);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/svm_level.ipp>
#endif
