#pragma once

#include <cleat/runtime/detail/nvidia.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE bool is_nvidia(const Platform& platform) { return platform.name() == "NVIDIA CUDA"; }

} // namespace cleat::inline CLEAT_ABI::detail
