/// \file
/// Ties one level of an OpenGL texture to an OpenCL image.
#pragma once

#include <cleat/gl/detail/sharing_calls.hpp>
#include <cleat/memory/detail/image/image_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class GlObject;

/// How OpenCL is to use a texture.
struct TextureUse : GlUse {
    const ImageShape& shape;
    unsigned target; ///< 0 for the shape's usual one.
};

/// Over the user's texture. `wanted` is null for any format.
std::shared_ptr<GlObject> link_texture(const Context& in, const TextureUse& use, unsigned name, std::size_t level,
                                       const ImageFormat* wanted);

/// With a new texture of one level, which ends with the image.
std::shared_ptr<GlObject> link_new_texture(const Context& in, const TextureUse& use, const ImageFormat& format,
                                           const Extent& size, bool typed);

/// The OpenCL side of what those two made.
const std::shared_ptr<ImageState>& image_of(const GlObject& object);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/gl/impl/texture_link.ipp>
#endif
