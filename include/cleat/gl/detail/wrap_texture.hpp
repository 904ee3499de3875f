/// \file
/// Wraps one level of an OpenGL texture for OpenCL.
#pragma once

#include <cleat/gl/detail/sharing_calls.hpp>
#include <cleat/memory/detail/image/image_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class GlObject;

/// How OpenCL is to use a texture.
struct TextureUse : GlUse {
    const ImageShape& shape;
    unsigned target; ///< The OpenGL target, or 0 for the shape's default target.
};

/// Wraps the user's texture. `wanted` is the required format, or null to accept any format.
std::shared_ptr<GlObject> wrap_gl_texture(const Context& in, const TextureUse& use, unsigned name, std::size_t level,
                                          const ImageFormat* wanted);

/// Creates and wraps a texture of one level. The texture is deleted when the image is destroyed.
std::shared_ptr<GlObject> create_gl_texture(const Context& in, const TextureUse& use, const ImageFormat& format,
                                            const Extent& size, bool typed);

/// Returns the OpenCL image of an object that `wrap_gl_texture` or `create_gl_texture` made.
const std::shared_ptr<ImageState>& image_of(const GlObject& object);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/gl/impl/wrap_texture.ipp>
#endif
