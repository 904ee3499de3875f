/// \file
/// Recognises NVIDIA's driver.
#pragma once

#include <cleat/runtime/platform.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// For working around faults of NVIDIA's own driver.
bool is_nvidia(const Platform& platform);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/nvidia.ipp>
#endif
