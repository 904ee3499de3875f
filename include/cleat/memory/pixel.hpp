/// \file
/// Typed pixels: `rgba8`, `r32f` and the others.
#pragma once

#include <cleat/memory/image_format.hpp>

namespace cleat::inline CLEAT_ABI {

/// A type that holds one pixel and names its format as `static constexpr ImageFormat format`. Your own types can
/// qualify.
template <class P>
concept TypedPixel = DeviceData<P> && requires {
    { P::format } -> std::convertible_to<ImageFormat>;
    requires P::format.pixel_size() == sizeof(P);
};

/// The pixel type of an image whose format is chosen at run time.
struct AnyPixel {};

/// A type that can be the pixel type of an `Image`.
template <class P>
concept PixelType = TypedPixel<P> || std::same_as<P, AnyPixel>;

/// \cond
// The names are those of OpenGL's sized formats: a bare number is unorm, and s, i, ui and f mark the others.
#define CLEAT_PIXEL(name, order, type, Channel, ...)                                                                   \
    struct name {                                                                                                      \
        using channel_type = Channel;                                                                                  \
        static constexpr ImageFormat format{ChannelOrder::order, ChannelType::type};                                   \
        Channel __VA_ARGS__;                                                                                           \
        friend constexpr bool operator==(const name&, const name&) = default;                                          \
    };
#define CLEAT_PIXELS(suffix, type, Channel)                                                                            \
    CLEAT_PIXEL(r##suffix, r, type, Channel, r)                                                                        \
    CLEAT_PIXEL(rg##suffix, rg, type, Channel, r, g)                                                                   \
    CLEAT_PIXEL(rgba##suffix, rgba, type, Channel, r, g, b, a)
CLEAT_PIXELS(8, unorm8, std::uint8_t)
CLEAT_PIXELS(16, unorm16, std::uint16_t)
CLEAT_PIXELS(8s, snorm8, std::int8_t)
CLEAT_PIXELS(16s, snorm16, std::int16_t)
CLEAT_PIXELS(8i, i8, std::int8_t)
CLEAT_PIXELS(16i, i16, std::int16_t)
CLEAT_PIXELS(32i, i32, std::int32_t)
CLEAT_PIXELS(8ui, u8, std::uint8_t)
CLEAT_PIXELS(16ui, u16, std::uint16_t)
CLEAT_PIXELS(32ui, u32, std::uint32_t)
CLEAT_PIXELS(16f, f16, half)
CLEAT_PIXELS(32f, f32, float)
CLEAT_PIXEL(bgra8, bgra, unorm8, std::uint8_t, b, g, r, a)
CLEAT_PIXEL(srgba8, srgba, unorm8, std::uint8_t, r, g, b, a)
#undef CLEAT_PIXELS
#undef CLEAT_PIXEL
/// \endcond

namespace detail {

template <class T, class P>
constexpr bool holds_pixels() {
    if constexpr (std::same_as<P, AnyPixel> || std::same_as<T, P> || std::same_as<T, std::byte>) {
        return true;
    } else {
        constexpr TypeInfo given = type_of<T>;
        constexpr Scalar stored = row_of(P::format.type).stored;
        return same_type(given, vector_type(stored, given.lanes)) && (given.lanes == 1 || sizeof(T) == sizeof(P));
    }
}

/// The element type that `read` and `map` return: the pixel type, or `std::byte` for `AnyPixel`.
template <PixelType P>
using PixelOrByte = std::conditional_t<TypedPixel<P>, P, std::byte>;

} // namespace detail

/// An element type for memory that holds pixels of type `P`: `P` itself, its channel type (`std::uint8_t` for `rgba8`),
/// a vector of its channels (`uchar4`), or `std::byte`. For `AnyPixel`, any plain data qualifies.
template <class T, class P>
concept PixelData = DeviceData<T> && detail::holds_pixels<T, P>();

} // namespace cleat::inline CLEAT_ABI
