/// \file
/// OpenGL textures in OpenCL.
#pragma once

#include <cleat/gl/detail/loan.hpp>
#include <cleat/gl/detail/texture_link.hpp>
#include <cleat/gl/image_types.hpp>
#include <cleat/program/image_arguments.hpp>

namespace cleat::inline CLEAT_ABI {
namespace gl {

/// How OpenCL uses an OpenGL texture.
struct ImageOptions {
    Access access = Access::read_write; ///< What kernels may do. A `read_only` copy is never copied back.
    bool discard = false;               ///< Every scope overwrites all of it, so a copy need not fetch it first.
    Size level{};                       ///< The mip level.
    unsigned target = 0; ///< For a 2D image that is no `GL_TEXTURE_2D`: `GL_TEXTURE_RECTANGLE`, or a cube map's face.
};

/// One level of an OpenGL texture as an image. As a kernel argument it is acquired for that launch, which then
/// blocks, unless a `Scope` holds it.
template <std::size_t Dims, class P, ImageKind Kind>
class Image : public Object {
    static_assert(PixelType<P>, "cleat: an Image is made of a PixelType, such as rgba8 or AnyPixel");
    static_assert(Kind != ImageKind::buffer, "cleat: for a buffer texture, wrap its buffer in a gl::Buffer");

public:
    using pixel_type = P; ///< A typed pixel, or `AnyPixel`.

    Image() = default;

    /// The texture of this name in the current OpenGL context, which stays the user's. Throws unless it has this
    /// shape and level, and a format that is that of `P` and that the devices support.
    Image(const Context& in, unsigned gl_name, const ImageOptions& with = {}) {
        if constexpr (TypedPixel<P>)
            state_ = detail::link_texture(in, use(with), gl_name, with.level, &P::format);
        else
            state_ = detail::link_texture(in, use(with), gl_name, with.level, nullptr);
    }

    /// With a new texture of one level and `GL_NEAREST` filters, not initialised. `name()` gives it to OpenGL, and it
    /// is deleted with the last copy of the image. Throws for a `level` or a `target`.
    [[nodiscard]] static Image create(const Context& in, const Extent& extent,
                                      const ImageOptions& with = {}) requires TypedPixel<P> {
        return create(in, P::format, extent, with);
    }

    /// The same, in a format chosen at run time.
    [[nodiscard]] static Image create(const Context& in, const ImageFormat& of, const Extent& extent,
                                      const ImageOptions& with = {}) {
        detail::check_format<P>("create an image", of);
        if (with.level != 0 || with.target != 0)
            detail::fail(CL_INVALID_VALUE, {"a new texture takes no level or target: make it in OpenGL, and wrap it"});
        Image made;
        made.state_ = detail::link_new_texture(in, use(with), of, extent, TypedPixel<P>);
        return made;
    }

    /// The pixels along each axis. An array's layers are the last.
    [[nodiscard]] Extent size() const { return memory()->size; }
    /// The format of its pixels.
    [[nodiscard]] ImageFormat format() const { return memory()->format; }

    /// The OpenCL image, for its commands. Throws outside a `Scope`, and must not be used after that ends.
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
