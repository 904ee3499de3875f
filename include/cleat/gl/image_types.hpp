/// \file
/// The names of the texture types, such as `gl::Image2D`.
#pragma once

#include <cleat/memory/image_types.hpp>

namespace cleat::inline CLEAT_ABI::gl {

template <std::size_t Dims, class P = AnyPixel, ImageKind Kind = ImageKind::plain>
class Image;

/// A `GL_TEXTURE_1D`.
template <class P = AnyPixel>
using Image1D = Image<1, P>;
/// A `GL_TEXTURE_2D`, a `GL_TEXTURE_RECTANGLE` or a cube map's face.
template <class P = AnyPixel>
using Image2D = Image<2, P>;
/// A `GL_TEXTURE_3D`.
template <class P = AnyPixel>
using Image3D = Image<3, P>;
/// A `GL_TEXTURE_1D_ARRAY`.
template <class P = AnyPixel>
using Image1DArray = Image<1, P, ImageKind::array>;
/// A `GL_TEXTURE_2D_ARRAY`.
template <class P = AnyPixel>
using Image2DArray = Image<2, P, ImageKind::array>;

} // namespace cleat::inline CLEAT_ABI::gl
