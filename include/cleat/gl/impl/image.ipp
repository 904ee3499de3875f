#pragma once

#include <cleat/gl/detail/object_state.hpp>
#include <cleat/gl/detail/texture_level.hpp>
#include <cleat/gl/image.hpp>
#include <cleat/memory/detail/image/create_image.hpp>
#include <cleat/memory/detail/image/image_transfer.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class GlTexture final : public GlObject {
public:
    std::shared_ptr<ImageState> image;

    /// `target` is 0 for the shape's default target. Either `wrap` or `make` must be called next.
    CLEAT_SETUP GlTexture(const Context& in, const ImageShape& shape, unsigned target, const GlUse& use)
        : GlObject{"texture", in, use}, shape_{shape} {
        for (const GlTarget& row : gl_targets)
            if (!level_.row && row.type == shape.type && (target == 0 || (row.first <= target && target <= row.last)))
                level_.row = &row;
        if (!level_.row)
            fail(CL_INVALID_VALUE, {"the OpenGL target 0x", hex(target), " does not hold an ", shape.name});
        if (gl.embedded && !level_.row->in_embedded)
            fail(CL_INVALID_OPERATION, {"OpenGL ES has no ", level_.row->name});
        level_.target = target != 0 ? target : level_.row->first;
    }

    /// Wraps the user's texture. `wanted` is the required format, or null to accept any format.
    CLEAT_SETUP void wrap(unsigned texture, std::size_t level, const ImageFormat* wanted) {
        name = texture;
        const unsigned size_query = level_.row->size_query;
        if (level >=
            static_cast<std::size_t>(std::bit_width(size_query ? static_cast<unsigned>(gl.integer(size_query)) : 1U)))
            refuse({"it has no level ", level}, CL_INVALID_MIP_LEVEL);
        level_.level = static_cast<int>(level);
        level_ = query_level();
        const ImageFormat format = level_.format.format;
        if (wanted && *wanted != format)
            refuse({"its format is ", to_string(format), " and the pixel type's is ", to_string(*wanted)},
                   CL_IMAGE_FORMAT_MISMATCH);
        try_to_share([&](cl_mem_flags flags) {
            image = wrap_image(
                create("share it", calls.from_texture, context.native(), flags, level_.target, level_.level, name),
                shape_);
            // A driver may present GL_RGBA8 as BGRA, which typed pixels would misread.
            if (wanted && image->format != format)
                fail(CL_IMAGE_FORMAT_MISMATCH, {"the driver shares it as ", to_string(image->format)});
            image->context = context;
        });
        if (!shared) {
            image = plan_image(context, shape_, format, level_.size, {.access = access});
            create_image(*image, to_flags(image->options));
        }
        image->options = options();
    }

    /// Creates and wraps a texture of one level. The texture is deleted when the image is destroyed.
    CLEAT_SETUP void make(const ImageFormat& format, const Extent& size, bool typed) {
        const auto found = find_gl_format([&](const GlFormat& row) { return row.format == format; });
        if (!found)
            fail(CL_IMAGE_FORMAT_NOT_SUPPORTED, {"OpenGL has no texture of the format ", to_string(format)});
        plan_image(context, shape_, format, size, options());
        const auto texture = share<GlName>(gl, gl.generate_textures, gl.delete_textures);
        name = texture->get();
        level_.format = *found;
        level_.size = size;
        {
            const GlBinding bound = bind();
            const GlTightPixels tight{gl};
            level_.define(gl);
            if (level_.ask(gl, width_query) == 0)
                fail(CL_INVALID_IMAGE_SIZE, {"OpenGL cannot create a texture of ", size_text(size), " ",
                                             to_string(format), " pixels: error 0x", hex(gl.take_error())});
            // The default filter needs mipmaps, and a linear filter does not work with integer formats.
            constexpr unsigned magnify = 0x2800, minify = 0x2801, nearest = 0x2600;
            gl.set_texture_parameter(level_.target, magnify, nearest);
            gl.set_texture_parameter(level_.target, minify, nearest);
        }
        wrap(name, 0, typed ? &format : nullptr);
        image->owner = texture;
    }

    [[nodiscard]] cl_mem memory() const override { return image->handle.get(); }

    void check_unchanged() const override {
        if (const GlLevel now = query_level(); now.size != level_.size || now.format.format != level_.format.format)
            refuse({"it was ", size_text(level_.size), " ", to_string(level_.format.format), " and is now ",
                    size_text(now.size), " ", to_string(now.format.format), ": make a new gl::Image"});
    }

    void fetch(Command& command) const override {
        const GlBinding bound = bind();
        const GlTightPixels tight{gl};
        if (!level_.read(gl, name, staging()))
            refuse({"OpenGL ES cannot read it back, as a copy needs: use a complete texture of a format that can be "
                    "drawn to, or {.discard = true}"},
                   CL_INVALID_OPERATION);
        enqueue_write(command, box(), staging(), layout());
    }

    void store(Command& command) const override {
        enqueue_read(command, box(), staging(), layout());
        const GlBinding bound = bind();
        const GlTightPixels tight{gl};
        level_.write(gl, staging());
    }

private:
    static constexpr unsigned width_query = 0x1000;

    [[nodiscard]] GlBinding bind() const {
        return {gl, gl.bind_texture, level_.row->bind, level_.row->binding_query, name};
    }

    /// Asks OpenGL for the level's present size and format.
    [[nodiscard]] GlLevel query_level() const {
        if (!gl.is_texture(name))
            refuse({"the current OpenGL context has no such texture; a new name becomes one when it is first bound"});
        const GlBinding bound = bind();
        if (gl.integer(level_.row->binding_query) != static_cast<int>(name)) {
            gl.take_error(); // clears the error that binding the texture just raised
            refuse({"it is not a ", level_.row->name});
        }
        constexpr unsigned height_query = 0x1001, depth_query = 0x8071, format_query = 0x1003, red_bits_query = 0x805C;
        const int x = level_.ask(gl, width_query), y = level_.ask(gl, height_query), z = level_.ask(gl, depth_query);
        if (x == 0)
            refuse({"it has no level ", level_.level}, CL_INVALID_MIP_LEVEL);
        const auto internal = static_cast<unsigned>(level_.ask(gl, format_query));
        // An unsized format such as GL_RGBA usually has 8 bits.
        const bool bytes = level_.ask(gl, red_bits_query) == 8;
        const auto found = find_gl_format(
            [&](const GlFormat& row) { return row.internal == internal || (bytes && row.layout == internal); });
        if (!found)
            refuse({"OpenCL has no image of its internal format 0x", hex(internal),
                    "; use one, two or four channels of one size, as GL_RGBA8 has"},
                   CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
        GlLevel now = level_;
        now.format = *found;
        now.size = shape_.axes() == 1 ? Extent{x} : shape_.axes() == 2 ? Extent{x, y} : Extent{x, y, z};
        return now;
    }

    [[nodiscard]] ImageBox box() const { return {image, {}, image->size}; }
    [[nodiscard]] PixelLayout layout() const {
        return plan_pixels("copy a texture", box(), "copy", box().bytes(), nullptr);
    }

    [[nodiscard]] std::byte* staging() const {
        staging_.resize(box().bytes());
        return staging_.data();
    }

    const ImageShape& shape_;
    GlLevel level_;
    /// Only the thread on which the OpenGL context is current uses this memory.
    mutable std::vector<std::byte> staging_;
};

CLEAT_INLINE std::shared_ptr<GlObject> wrap_gl_texture(const Context& in, const TextureUse& use, unsigned name,
                                                       std::size_t level, const ImageFormat* wanted) {
    auto texture = share<GlTexture>(in, use.shape, use.target, use);
    texture->wrap(name, level, wanted);
    return texture;
}

CLEAT_INLINE std::shared_ptr<GlObject> create_gl_texture(const Context& in, const TextureUse& use,
                                                         const ImageFormat& format, const Extent& size, bool typed) {
    auto texture = share<GlTexture>(in, use.shape, use.target, use);
    texture->make(format, size, typed);
    return texture;
}

CLEAT_INLINE const std::shared_ptr<ImageState>& image_of(const GlObject& object) {
    return static_cast<const GlTexture&>(object).image;
}

} // namespace cleat::inline CLEAT_ABI::detail
