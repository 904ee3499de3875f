/// \file
/// The channels of a pixel.
#pragma once

#include <cleat/core/config.hpp>

namespace cleat::inline CLEAT_ABI {

/// A pixel's channels, in memory order. The values are OpenCL's, so a vendor's constant can be cast to this type.
enum class ChannelOrder : cl_channel_order {
    r = CL_R,
    a,
    rg,
    ra,
    rgb,
    rgba,
    bgra,
    argb,
    intensity,
    luminance,
    rx,
    rgx,
    rgbx,
    depth,
    depth_stencil,
    srgb,
    srgbx,
    srgba,
    sbgra,
    abgr,
};

/// How a channel is stored. Kernels see `unorm` as 0 to 1 and `snorm` as -1 to 1. The values are OpenCL's.
enum class ChannelType : cl_channel_type {
    snorm8 = CL_SNORM_INT8,
    snorm16,
    unorm8,
    unorm16,
    unorm565,
    unorm555,
    unorm101010,
    i8,
    i16,
    i32,
    u8,
    u16,
    u32,
    f16,
    f32,
    unorm24,
    unorm101010_2,
};

} // namespace cleat::inline CLEAT_ABI
