/// \file
/// Image formats: which channels a pixel has, and how each is stored.
#pragma once

#include <cleat/core/type_info.hpp>
#include <cleat/memory/detail/image/channel_rows.hpp>

namespace cleat::inline CLEAT_ABI {

/// The format of an image's pixels.
struct ImageFormat {
    ChannelOrder order = ChannelOrder::rgba; ///< The channels, in memory order.
    ChannelType type = ChannelType::unorm8;  ///< How each channel is stored.

    /// The number of bytes in one pixel; 0 for a format whose size only the driver knows.
    [[nodiscard]] constexpr std::size_t pixel_size() const {
        const detail::ChannelRow channel = detail::row_of(type);
        return detail::row_of(channel.stored).size * (channel.packed ? 1 : detail::row_of(order).channels.size());
    }

    /// Whether two formats have the same channels and the same channel type.
    friend constexpr bool operator==(const ImageFormat&, const ImageFormat&) = default;
};

/// Returns an image format in OpenCL's names, such as "CL_RGBA/CL_UNORM_INT8".
CLEAT_SETUP inline std::string to_string(const ImageFormat& format) {
    const auto name = [](auto value) {
        const std::string_view known = detail::row_of(value).name;
        return known.empty() ? detail::Piece{static_cast<cl_uint>(value)} : known;
    };
    return detail::text({name(format.order), "/", name(format.type)});
}

/// Prints an image format in OpenCL's names, such as "CL_RGBA/CL_UNORM_INT8".
template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const ImageFormat& format) {
    return out << to_string(format);
}

} // namespace cleat::inline CLEAT_ABI
