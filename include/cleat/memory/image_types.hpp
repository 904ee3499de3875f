/// \file
/// The names of the image types, such as `Image2D`.
#pragma once

#include <cleat/core/detail/abi.hpp>

#include <cstddef>

namespace cleat::inline CLEAT_ABI {

/// Whether an `Image` is a single image, an array of images, or an image over a buffer.
enum class ImageKind {
    plain,  ///< One image of one to three dimensions.
    array,  ///< Layers of 1D or 2D images. The layer is the last axis of every size and position.
    buffer, ///< A 1D image over a buffer's memory.
};

struct AnyPixel;

template <std::size_t Dims, class P = AnyPixel, ImageKind Kind = ImageKind::plain>
class Image;

/// A kernel's `image1d_t`.
template <class P = AnyPixel>
using Image1D = Image<1, P>;
/// A kernel's `image2d_t`.
template <class P = AnyPixel>
using Image2D = Image<2, P>;
/// A kernel's `image3d_t`.
template <class P = AnyPixel>
using Image3D = Image<3, P>;
/// A kernel's `image1d_array_t`.
template <class P = AnyPixel>
using Image1DArray = Image<1, P, ImageKind::array>;
/// A kernel's `image2d_array_t`.
template <class P = AnyPixel>
using Image2DArray = Image<2, P, ImageKind::array>;
/// A kernel's `image1d_buffer_t`.
template <class P = AnyPixel>
using Image1DBuffer = Image<1, P, ImageKind::buffer>;

} // namespace cleat::inline CLEAT_ABI
