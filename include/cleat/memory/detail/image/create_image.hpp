/// \file
/// Makes images, after checking format and size against the devices.
#pragma once

#include <cleat/memory/detail/image/image_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

std::vector<ImageFormat> image_formats(const Context& context, const ImageShape& shape, Access access);
bool has_format(const Context& context, const ImageShape& shape, Access access, const ImageFormat& format);

/// An image's state with no handle yet. Throws for what the context cannot create.
std::shared_ptr<ImageState> plan_image(const Context& context, const ImageShape& shape, const ImageFormat& format,
                                       const Extent& size, const MemoryOptions& options);

/// Gives a planned image its handle. `row_pitch` is in bytes.
void create_image(ImageState& image, cl_mem_flags flags, const void* host = nullptr, std::size_t row_pitch = 0);

/// For memory that is there before the image is, and so cannot wait for the driver's answer.
std::size_t known_pixel_size(const ImageFormat& format);

/// `row_pitch` is in pixels; 0 for the width.
std::shared_ptr<ImageState> image_over(const std::shared_ptr<BufferState>& buffer, const ImageShape& shape,
                                       const ImageFormat& format, const Extent& size, std::size_t row_pitch);

std::shared_ptr<ImageState> wrap_image(Handle<cl_mem> handle, const ImageShape& shape);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/create_image.ipp>
#endif
