#pragma once

#include <cleat/memory/detail/image/image_transfer.hpp>

#include <cmath>
#include <cstring>

namespace cleat::inline CLEAT_ABI::detail {

template <class T>
double load_as_double(const unsigned char* bytes) {
    T value{};
    std::memcpy(&value, bytes, sizeof value);
    return static_cast<double>(value);
}

inline double load_channel(Scalar stored, const unsigned char* bytes) {
    switch (stored) {
    case Scalar::i8: return load_as_double<std::int8_t>(bytes);
    case Scalar::u8: return load_as_double<std::uint8_t>(bytes);
    case Scalar::i16: return load_as_double<std::int16_t>(bytes);
    case Scalar::u16: return load_as_double<std::uint16_t>(bytes);
    case Scalar::i32: return load_as_double<std::int32_t>(bytes);
    case Scalar::u32: return load_as_double<std::uint32_t>(bytes);
    case Scalar::f16: return load_as_double<half>(bytes);
    default: return load_as_double<float>(bytes);
    }
}

inline double srgb_to_linear(double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

CLEAT_INLINE Colour colour_of(const ImageFormat& format, const void* pixel) {
    const OrderRow order = row_of(format.order);
    const ChannelRow channel = row_of(format.type);
    if (channel.packed)
        fail(CL_INVALID_VALUE, {"cannot fill an image of ", to_string(format), " with a packed pixel: give a float4"});
    Colour colour{};
    const auto* bytes = static_cast<const unsigned char*>(pixel);
    for (const char letter : order.channels) {
        double value = load_channel(channel.stored, bytes) / channel.unit;
        bytes += row_of(channel.stored).size;
        if (order.srgb && letter != 'a')
            value = srgb_to_linear(value);
        for (std::size_t lane = 0; lane < colour.size(); ++lane)
            if (letter == "rgba"[lane] || letter == '*')
                colour[lane] = channel.seen == Scalar::f32
                                   ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                                   : static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
    }
    return colour;
}

} // namespace cleat::inline CLEAT_ABI::detail
