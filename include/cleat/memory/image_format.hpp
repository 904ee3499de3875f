/// \file
/// Image formats: which channels a pixel has, and how each is stored.
#pragma once

#include <cleat/core/type_info.hpp>

namespace cleat::inline CLEAT_ABI {

/// A pixel's channels, in their order in memory. The values are OpenCL's, so a vendor's can be cast to it.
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

namespace detail {

struct OrderRow {
    std::string_view name{};
    std::string_view channels{}; ///< In memory order; `*` stands for all four. Empty where drivers differ on the size.
    bool srgb = false;
};

/// In the order of `ChannelOrder`.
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

/// In the order of `ChannelType`.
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

/// A row with no name for a vendor's value.
constexpr OrderRow row_of(ChannelOrder order) {
    const std::size_t index = static_cast<cl_uint>(order) - cl_uint{CL_R};
    return index < std::size(order_rows) ? order_rows[index] : OrderRow{};
}

constexpr ChannelRow row_of(ChannelType type) {
    const std::size_t index = static_cast<cl_uint>(type) - cl_uint{CL_SNORM_INT8};
    return index < std::size(channel_rows) ? channel_rows[index] : ChannelRow{};
}

} // namespace detail

/// The format of an image's pixels.
struct ImageFormat {
    ChannelOrder order = ChannelOrder::rgba; ///< Its channels.
    ChannelType type = ChannelType::unorm8;  ///< How each is stored.

    /// The bytes in one pixel; 0 for a format whose size only its driver knows.
    [[nodiscard]] constexpr std::size_t pixel_size() const {
        const detail::ChannelRow channel = detail::row_of(type);
        return detail::row_of(channel.stored).size * (channel.packed ? 1 : detail::row_of(order).channels.size());
    }

    /// Compares both fields.
    friend constexpr bool operator==(const ImageFormat&, const ImageFormat&) = default;
};

/// Such as "CL_RGBA/CL_UNORM_INT8".
CLEAT_COLD inline std::string to_string(const ImageFormat& format) {
    const auto name = [](auto value) {
        const std::string_view known = detail::row_of(value).name;
        return known.empty() ? detail::Piece{static_cast<cl_uint>(value)} : known;
    };
    return detail::text({name(format.order), "/", name(format.type)});
}

/// Prints as `to_string` does.
template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const ImageFormat& format) {
    return out << to_string(format);
}

} // namespace cleat::inline CLEAT_ABI
