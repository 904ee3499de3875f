/// \file
/// Reading, writing, copying and filling blocks of pixels.
#pragma once

#include <cleat/memory/detail/buffer/rect_transfer.hpp>
#include <cleat/memory/detail/buffer/transfer.hpp>
#include <cleat/memory/detail/image/colour.hpp>

namespace cleat::inline CLEAT_ABI::detail {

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
#include <cleat/memory/impl/image_transfer.ipp>
#endif
