/// \file
/// OpenGL textures in OpenCL.
#pragma once

#include <cleat/gl/detail/argument.hpp>
#include <cleat/gl/detail/sharing_calls.hpp>
#include <cleat/gl/image_types.hpp>
#include <cleat/program/image_arguments.hpp>

namespace cleat::inline CLEAT_ABI {

namespace detail {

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

} // namespace detail
namespace gl {

/// How OpenCL uses an OpenGL texture.
struct ImageOptions {
    Access access = Access::read_write; ///< What kernels may do. A `read_only` copy is never copied back.
    /// Whether every `Scope` overwrites the whole image. If so, a copied image is not read from OpenGL first.
    bool discard = false;
    Size level{}; ///< The mip level.
    /// `GL_TEXTURE_RECTANGLE` or a cube map's face, for a 2D image that is not a `GL_TEXTURE_2D`. Otherwise 0.
    unsigned target = 0;
};

/// One level of an OpenGL texture, for use as an OpenCL image. If the image is a kernel argument and no `Scope` holds
/// it, the launch acquires the image, blocks until the kernel finishes, and releases the image.
template <std::size_t Dims, class P, ImageKind Kind>
class Image : public Object {
    static_assert(PixelType<P>, "cleat: an Image is made of a PixelType, such as rgba8 or AnyPixel");
    static_assert(Kind != ImageKind::buffer, "cleat: for a buffer texture, wrap its buffer in a gl::Buffer");

public:
    using pixel_type = P; ///< A typed pixel, or `AnyPixel`.

    /// Makes an empty `gl::Image`, which converts to false.
    Image() = default;

    /// Wraps the texture named `gl_name` in the current OpenGL context. The caller still owns the texture.
    /// Throws unless the texture has this image's shape, the requested level, and a format that matches `P` and that
    /// the devices support.
    Image(const Context& in, unsigned gl_name, const ImageOptions& with = {}) {
        if constexpr (TypedPixel<P>)
            state_ = detail::wrap_gl_texture(in, use(with), gl_name, with.level, &P::format);
        else
            state_ = detail::wrap_gl_texture(in, use(with), gl_name, with.level, nullptr);
    }

    /// Creates an uninitialised OpenGL texture with one level and `GL_NEAREST` filters, and returns an image that wraps
    /// it. `name()` returns the texture's name. The texture is deleted when the last copy of the image is destroyed.
    /// Throws if `with` sets a `level` or a `target`.
    [[nodiscard]] static Image create(const Context& in, const Extent& extent,
                                      const ImageOptions& with = {}) requires TypedPixel<P> {
        return create(in, P::format, extent, with);
    }

    /// Creates an uninitialised OpenGL texture in a format that is chosen at run time, and returns an image that owns
    /// the texture. Throws if `with` sets a `level` or a `target`, if the format does not match `P`, or if OpenGL has
    /// no such format.
    [[nodiscard]] static Image create(const Context& in, const ImageFormat& of, const Extent& extent,
                                      const ImageOptions& with = {}) {
        detail::check_format<P>("create an image", of);
        if (with.level != 0 || with.target != 0)
            detail::fail(CL_INVALID_VALUE, {"a new texture takes no level or target: make it in OpenGL, and wrap it"});
        Image made;
        made.state_ = detail::create_gl_texture(in, use(with), of, extent, TypedPixel<P>);
        return made;
    }

    /// Returns the number of pixels along each axis. The last axis of an array counts its layers.
    [[nodiscard]] Extent size() const { return memory()->size; }
    /// Returns the pixel format.
    [[nodiscard]] ImageFormat format() const { return memory()->format; }

    /// Returns the OpenCL image, for commands such as `read` and `fill`. Throws unless a `Scope` holds this object. The
    /// result must not be used after that scope ends.
    [[nodiscard]] cleat::Image<Dims, P, Kind> image() const {
        check_acquired();
        return detail::Internals::wrap<cleat::Image<Dims, P, Kind>>(memory());
    }

private:
    static detail::TextureUse use(const ImageOptions& with) {
        return {{with.access, with.discard}, detail::shape_of<Dims, Kind>(), with.target};
    }

    [[nodiscard]] const std::shared_ptr<detail::ImageState>& memory() const { return detail::image_of(state()); }
};

} // namespace gl

/// \cond
template <std::size_t Dims, class P, ImageKind Kind>
struct KernelArgument<gl::Image<Dims, P, Kind>>
    : detail::GlArgument<gl::Image<Dims, P, Kind>, Image<Dims, P, Kind>, &gl::Image<Dims, P, Kind>::image> {
    static constexpr ArgumentType type{
        .kind = ParameterKind::image, .name = "gl::Image", .image_type = detail::shape_of<Dims, Kind>().name};
};
/// \endcond

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/gl/impl/image.ipp>
#endif
