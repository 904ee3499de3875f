/// \file
/// What each channel order and type means.
#pragma once

#include <cleat/core/detail/describe_type.hpp>
#include <cleat/memory/channels.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct OrderRow {
    std::string_view name{};
    std::string_view channels{}; ///< In memory order; `*` means all four. Empty if drivers differ on the size.
    bool srgb = false;
};

/// The rows are in the order of `ChannelOrder`.
inline constexpr OrderRow order_rows[] = {{"CL_R", "r"},
                                          {"CL_A", "a"},
                                          {"CL_RG", "rg"},
                                          {"CL_RA", "ra"},
                                          {"CL_RGB", "rgb"},
                                          {"CL_RGBA", "rgba"},
                                          {"CL_BGRA", "bgra"},
                                          {"CL_ARGB", "argb"},
                                          {"CL_INTENSITY", "*"},
                                          {"CL_LUMINANCE", "*"},
                                          {"CL_Rx", ""},
                                          {"CL_RGx", ""},
                                          {"CL_RGBx", ""},
                                          {"CL_DEPTH", "r"},
                                          {"CL_DEPTH_STENCIL", ""},
                                          {"CL_sRGB", "rgb", true},
                                          {"CL_sRGBx", "", true},
                                          {"CL_sRGBA", "rgba", true},
                                          {"CL_sBGRA", "bgra", true},
                                          {"CL_ABGR", "abgr"}};

struct ChannelRow {
    std::string_view name{};
    Scalar stored = Scalar::none;
    Scalar seen = Scalar::f32; ///< What kernels read and write.
    float unit = 1;            ///< The stored value that kernels see as 1.
    bool packed = false;       ///< One stored value holds the whole pixel.
};

/// The rows are in the order of `ChannelType`.
inline constexpr ChannelRow channel_rows[] = {{"CL_SNORM_INT8", Scalar::i8, Scalar::f32, 127},
                                              {"CL_SNORM_INT16", Scalar::i16, Scalar::f32, 32767},
                                              {"CL_UNORM_INT8", Scalar::u8, Scalar::f32, 255},
                                              {"CL_UNORM_INT16", Scalar::u16, Scalar::f32, 65535},
                                              {"CL_UNORM_SHORT_565", Scalar::u16, Scalar::f32, 1, true},
                                              {"CL_UNORM_SHORT_555", Scalar::u16, Scalar::f32, 1, true},
                                              {"CL_UNORM_INT_101010", Scalar::u32, Scalar::f32, 1, true},
                                              {"CL_SIGNED_INT8", Scalar::i8, Scalar::i32},
                                              {"CL_SIGNED_INT16", Scalar::i16, Scalar::i32},
                                              {"CL_SIGNED_INT32", Scalar::i32, Scalar::i32},
                                              {"CL_UNSIGNED_INT8", Scalar::u8, Scalar::u32},
                                              {"CL_UNSIGNED_INT16", Scalar::u16, Scalar::u32},
                                              {"CL_UNSIGNED_INT32", Scalar::u32, Scalar::u32},
                                              {"CL_HALF_FLOAT", Scalar::f16},
                                              {"CL_FLOAT", Scalar::f32},
                                              {"CL_UNORM_INT24", Scalar::u32, Scalar::f32, 1, true},
                                              {"CL_UNORM_INT_101010_2", Scalar::u32, Scalar::f32, 1, true}};

/// Returns an empty row for a vendor's value.
constexpr OrderRow row_of(ChannelOrder order) {
    const std::size_t index = static_cast<cl_uint>(order) - cl_uint{CL_R};
    return index < std::size(order_rows) ? order_rows[index] : OrderRow{};
}

constexpr ChannelRow row_of(ChannelType type) {
    const std::size_t index = static_cast<cl_uint>(type) - cl_uint{CL_SNORM_INT8};
    return index < std::size(channel_rows) ? channel_rows[index] : ChannelRow{};
}

} // namespace cleat::inline CLEAT_ABI::detail
