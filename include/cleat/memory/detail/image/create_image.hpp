/// \file
/// Creates images, after checking their format and size against the devices.
#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/memory/detail/image/image_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

std::vector<ImageFormat> image_formats(const Context& context, const ImageShape& shape, Access access);

/// Returns an image's state, with no handle yet. Throws if the context cannot create such an image.
std::shared_ptr<ImageState> plan_image(const Context& context, const ImageShape& shape, const ImageFormat& format,
                                       const Extent& size, const MemoryOptions& options);

/// Creates the driver's image for a state from `plan_image`. `row_pitch` is in bytes.
void create_image(ImageState& image, cl_mem_flags flags, const void* host = nullptr, std::size_t row_pitch = 0);

/// Returns the size of a pixel, and throws if only the driver knows it. Memory that exists before the image does must
/// be checked before the driver can be asked.
std::size_t known_pixel_size(const ImageFormat& format);

/// Creates an image over a buffer's memory. `row_pitch` is in pixels, and 0 means the width.
std::shared_ptr<ImageState> image_over(const std::shared_ptr<BufferState>& buffer, const ImageShape& shape,
                                       const ImageFormat& format, const Extent& size, std::size_t row_pitch);

std::shared_ptr<ImageState> wrap_image(Handle<cl_mem> handle, const ImageShape& shape);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/create_image.ipp>
#endif
