/// \file
/// Defines, reads and writes one level of an OpenGL texture.
#pragma once

#include <cleat/core/extent.hpp>
#include <cleat/gl/detail/functions.hpp>
#include <cleat/gl/detail/texture_tables.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Makes OpenGL's pixel transfers use host memory with no padding, and restores the user's settings when destroyed.
class GlTightPixels {
public:
    explicit GlTightPixels(const Gl& gl)
        : gl_{gl}, pack_buffer_{gl, gl.bind_buffer, pack_target, pack_query, 0}, unpack_buffer_{gl, gl.bind_buffer,
                                                                                                unpack_target,
                                                                                                unpack_query, 0} {
        for (const GlStoreSetting& setting : gl_store_settings) {
            const int value = gl.embedded && !setting.in_embedded ? setting.tight : gl.integer(setting.name);
            before_[&setting - gl_store_settings] = value;
            if (value != setting.tight)
                gl.pixel_store(setting.name, setting.tight);
        }
    }

    ~GlTightPixels() {
        for (const GlStoreSetting& setting : gl_store_settings)
            if (const int value = before_[&setting - gl_store_settings]; value != setting.tight)
                gl_.pixel_store(setting.name, value);
    }

private:
    static constexpr unsigned pack_target = 0x88EB, pack_query = 0x88ED, unpack_target = 0x88EC, unpack_query = 0x88EF;

    const Gl& gl_;
    GlBinding pack_buffer_;
    GlBinding unpack_buffer_;
    int before_[std::size(gl_store_settings)]{};
};

/// One level of a texture. The texture must be bound when a member function is called. The functions that transfer
/// pixels also need a `GlTightPixels`.
struct GlLevel {
    const GlTarget* row = nullptr;
    unsigned target = 0;
    int level = 0;
    GlFormat format;
    Extent size;

    [[nodiscard]] int along(std::size_t axis) const { return static_cast<int>(size[axis]); }

    [[nodiscard]] int ask(const Gl& gl, unsigned query) const {
        int value = 0;
        gl.level_parameter(target, level, query, &value);
        return value;
    }

    void define(const Gl& gl) const {
        const auto internal = static_cast<int>(format.internal);
        if (size.dimensions() == 1)
            gl.define_1d(target, level, internal, along(0), 0, format.layout, format.component, nullptr);
        else if (size.dimensions() == 2)
            gl.define_2d(target, level, internal, along(0), along(1), 0, format.layout, format.component, nullptr);
        else
            gl.define_3d(target, level, internal, along(0), along(1), along(2), 0, format.layout, format.component,
                         nullptr);
    }

    void write(const Gl& gl, const void* host) const {
        if (size.dimensions() == 1)
            gl.write_1d(target, level, 0, along(0), format.layout, format.component, host);
        else if (size.dimensions() == 2)
            gl.write_2d(target, level, 0, 0, along(0), along(1), format.layout, format.component, host);
        else
            gl.write_3d(target, level, 0, 0, 0, along(0), along(1), along(2), format.layout, format.component, host);
    }

    /// Reads the pixels to `host`. Returns false if that is impossible: OpenGL ES reads through a framebuffer, so it
    /// can read only a texture that it can draw to.
    [[nodiscard]] bool read(const Gl& gl, unsigned texture, std::byte* host) const {
        if (!gl.embedded) {
            gl.read_texture(target, level, format.layout, format.component, host);
            return true;
        }
        constexpr unsigned reading = 0x8CA8, reading_query = 0x8CAA, attachment = 0x8CE0, complete = 0x8CD5;
        const GlName framebuffer{gl, gl.generate_framebuffers, gl.delete_framebuffers};
        const GlBinding bound{gl, gl.bind_framebuffer, reading, reading_query, framebuffer.get()};
        for (int layer = 0; layer < along(2); ++layer) {
            if (size.dimensions() == 2)
                gl.attach_2d(reading, attachment, target, texture, level);
            else
                gl.attach_layer(reading, attachment, texture, level, layer);
            if (gl.framebuffer_status(reading) != complete || !reads_unconverted(gl))
                return false;
            gl.read_pixels(0, 0, along(0), along(1), format.layout, format.component, host);
            host += size[0] * size[1] * format.format.pixel_size();
        }
        return true;
    }

private:
    /// Returns whether OpenGL ES can read this format. It can read a few standard formats, and one of the driver's
    /// choice.
    [[nodiscard]] bool reads_unconverted(const Gl& gl) const {
        for (const ImageFormat& promised :
             {rgba8::format, srgba8::format, rgba32f::format, rgba32i::format, rgba32ui::format})
            if (format.format == promised)
                return true;
        constexpr unsigned chosen_component = 0x8B9A, chosen_layout = 0x8B9B;
        return gl.integer(chosen_layout) == static_cast<int>(format.layout) &&
               gl.integer(chosen_component) == static_cast<int>(format.component);
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
