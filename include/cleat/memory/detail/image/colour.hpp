/// \file
/// Converts a pixel to the colour value that the driver's fill command takes.
#pragma once

#include <cleat/memory/detail/image/image_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The bits of a `float4`, an `int4` or a `uint4`, in the order red, green, blue, alpha.
using Colour = std::array<std::uint32_t, 4>;

Colour colour_of(const ImageFormat& format, const void* pixel);

/// Converts a pixel, or a vector of the type that kernels write to this format. Throws for a mismatched type.
template <class C>
Colour fill_colour(const ImageFormat& format, const C& value) {
    if constexpr (TypedPixel<C>) {
        check_format<C>("fill an image", format);
        return colour_of(format, &value);
    } else {
        if (const Scalar seen = row_of(format.type).seen; seen != type_of<C>.scalar)
            fail(CL_INVALID_VALUE, {"cannot fill an image of ", to_string(format), " with a ", type_name(type_of<C>),
                                    ": it takes a ", row_of(seen).name, "4 or a pixel"});
        return std::bit_cast<Colour>(value);
    }
}

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/colour.ipp>
#endif
