/// \file
/// Reading, writing, copying and filling blocks of pixels.
#pragma once

#include <cleat/memory/detail/buffer/rect_transfer.hpp>
#include <cleat/memory/detail/buffer/transfer.hpp>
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

/// Where a block of pixels lies in a host range or a buffer, in bytes.
struct PixelLayout {
    std::size_t offset = 0;
    std::size_t row_pitch = 0;
    std::size_t slice_pitch = 0;
};

/// Throws unless `bytes` bytes can hold the block as `layout` places it. With no layout, the sizes must be equal.
PixelLayout plan_pixels(const char* action, const ImageBox& box, const char* other, std::size_t bytes,
                        const RectLayout* layout);

void enqueue_write(Command& command, const ImageBox& to, const void* host, const PixelLayout& layout);
void enqueue_read(Command& command, const ImageBox& from, void* host, const PixelLayout& layout);

enum class Towards { buffer, image };

/// Copies between an image and a buffer. Drivers take no pitch for the buffer, so padded rows or slices are copied one
/// at a time.
void enqueue_copy(Command& command, const ImageBox& box, const Region& run, const RectLayout* given, Towards towards);

void enqueue_copy(Command& command, const ImageBox& from, const ImageBox& to);
void enqueue_fill(Command& command, const ImageBox& to, const Colour& colour);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/colour.ipp>
#include <cleat/memory/impl/image_transfer.ipp>
#endif
