// The copying path on a real OpenGL context: test::context() never shares.
#include "headless.hpp"
#include "memory/image/support.hpp"

#include <cleat/gl/detail/texture_tables.hpp>

using namespace cleat;

namespace {

/// A level of a 2D texture, read in a way that OpenGL ES has too.
std::vector<rgba8> drawn_pixels(GLuint texture, GLint level, GLsizei width, GLsizei height) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, level);
    std::vector<rgba8> pixels(static_cast<std::size_t>(width * height));
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    glDeleteFramebuffers(1, &framebuffer);
    return pixels;
}

/// Checks that OpenCL sees the pixels that `target` was given, and that OpenGL then holds those that OpenCL wrote.
template <class I>
void check_both_ways(const I& texture, GLenum target, const Extent& size) {
    INFO("target " << target);
    REQUIRE(texture.size() == size);
    const std::size_t count = test::count(size);
    {
        const gl::Scope scope{test::queue(), texture};
        CHECK(texture.image().read(test::queue()) == test::pixels(count));
        texture.image().write(test::queue(), test::pixels(count, 500));
    }
    std::vector<rgba8> held(count);
    glGetTexImage(target, 0, GL_RGBA, GL_UNSIGNED_BYTE, held.data());
    CHECK(held == test::pixels(count, 500));
}

} // namespace

TEST_CASE("a kernel reads a mip level and writes a new texture") {
    WITH_OPENGL(GENERATE(test::Api::desktop, test::Api::embedded));
    SKIP_UNLESS_SUPPORTED(Image2D<rgba8>);
    const GLuint name = test::gl_texture_2d(GL_RGBA8, 10, 6, 2);
    std::vector<rgba8> pixels = test::pixels(15);
    glTexSubImage2D(GL_TEXTURE_2D, 1, 0, 0, 5, 3, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    const gl::Image2D<rgba8> level{test::context(), name, {.level = 1}};
    auto made = gl::Image2D<rgba8>::create(test::context(), {5, 3}, {.access = Access::write_only, .discard = true});
    CHECK(level.size() == Extent{5, 3});

    test::gl_kernel("invert")(test::queue(), level.size(), level, made);
    test::gl_kernel("invert")(test::queue(), level.size(), Image2D<rgba8>{test::queue(), {5, 3}, pixels}, level);
    for (rgba8& pixel : pixels)
        pixel = std::bit_cast<rgba8>(~std::bit_cast<std::uint32_t>(pixel));
    CHECK(drawn_pixels(made.name(), 0, 5, 3) == pixels);
    CHECK(drawn_pixels(name, 1, 5, 3) == pixels);

    const GLuint made_name = made.name();
    made.reset();
    CHECK_FALSE(glIsTexture(made_name));
}

TEST_CASE("every texture target is copied both ways") {
    WITH_OPENGL();
    SKIP_UNLESS_SUPPORTED(Image2DArray<rgba8>);
    const Context context = test::context();
    const std::vector<rgba8> pixels = test::pixels(30);
    const auto flat = [&](GLenum bind, GLenum target) {
        const GLuint name = test::gl_texture(bind);
        glTexImage2D(target, 0, GL_RGBA, 3, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        return name;
    };
    const auto deep = [&](GLenum target) {
        const GLuint name = test::gl_texture(target);
        glTexImage3D(target, 0, GL_RGBA8, 5, 3, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        return name;
    };
    const GLuint line = test::gl_texture(GL_TEXTURE_1D);
    glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA8, 7, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    check_both_ways(gl::Image1D<rgba8>{context, line}, GL_TEXTURE_1D, 7);
    check_both_ways(gl::Image1DArray<rgba8>{context, flat(GL_TEXTURE_1D_ARRAY, GL_TEXTURE_1D_ARRAY)},
                    GL_TEXTURE_1D_ARRAY, {3, 3});
    for (const GLenum target :
         std::vector<GLenum>{GL_TEXTURE_2D, GL_TEXTURE_RECTANGLE, GL_TEXTURE_CUBE_MAP_NEGATIVE_Y}) {
        const GLuint name = flat(target == GL_TEXTURE_CUBE_MAP_NEGATIVE_Y ? GL_TEXTURE_CUBE_MAP : target, target);
        check_both_ways(gl::Image2D<rgba8>{context, name, {.target = target}}, target, {3, 3});
    }
    check_both_ways(gl::Image2DArray<rgba8>{context, deep(GL_TEXTURE_2D_ARRAY)}, GL_TEXTURE_2D_ARRAY, {5, 3, 2});
    check_both_ways(gl::Image3D<rgba8>{context, deep(GL_TEXTURE_3D)}, GL_TEXTURE_3D, {5, 3, 2});
}

TEST_CASE("every format that both sides have keeps its bytes, whatever the pixel-store state") {
    const test::Api api = GENERATE(test::Api::desktop, test::Api::embedded);
    WITH_OPENGL(api);
    SKIP_UNLESS_SUPPORTED(Image3D<rgba8>);
    const Queue& queue = test::queue();
    const GLint bound = static_cast<GLint>(test::gl_texture(GL_TEXTURE_3D));
    const GLuint pixel_buffer = test::gl_buffer(std::vector<int>(1));
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pixel_buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixel_buffer);
    std::vector<GLenum> settings{GL_PACK_ALIGNMENT,     GL_PACK_ROW_LENGTH,    GL_PACK_SKIP_ROWS,
                                 GL_PACK_SKIP_PIXELS,   GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH,
                                 GL_UNPACK_SKIP_ROWS,   GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES,
                                 GL_UNPACK_IMAGE_HEIGHT};
    if (api == test::Api::desktop)
        settings.insert(settings.end(), {GL_PACK_SKIP_IMAGES, GL_PACK_IMAGE_HEIGHT, GL_UNPACK_SWAP_BYTES});
    for (const GLenum setting : settings)
        glPixelStorei(setting, 8);

    for (const ImageFormat& format : Image3D<>::supported_formats(test::context())) {
        const bool in_both = detail::find_gl_format([&](const auto& row) { return row.format == format; }).has_value();
        if (!in_both || (api == test::Api::embedded && format != rgba8::format && format != rgba32ui::format))
            continue;
        INFO(format);
        std::vector<std::byte> bytes(3 * 3 * 2 * format.pixel_size());
        for (std::size_t i = 0; i < bytes.size(); ++i)
            bytes[i] = static_cast<std::byte>(5 + i % 53);
        const auto made = gl::Image3D<>::create(test::context(), format, {3, 3, 2});
        {
            const gl::Scope scope{queue, made};
            made.image().write(queue, bytes);
        }
        const gl::Image3D<> again{test::context(), made.name()};
        const gl::Scope scope{queue, again};
        CHECK(again.format() == format);
        CHECK(again.image().read(queue) == bytes);
    }
    for (const GLenum setting : settings)
        CHECK(test::gl_integer(setting) == (setting == GL_UNPACK_SWAP_BYTES ? 1 : 8));
    CHECK(test::gl_integer(GL_TEXTURE_BINDING_3D) == bound);
    CHECK(test::gl_integer(GL_READ_FRAMEBUFFER_BINDING) == 0);
    CHECK(test::gl_integer(GL_PIXEL_PACK_BUFFER_BINDING) == static_cast<GLint>(pixel_buffer));
    CHECK(test::gl_integer(GL_PIXEL_UNPACK_BUFFER_BINDING) == static_cast<GLint>(pixel_buffer));
}

TEST_CASE("the table of formats agrees with what OpenGL says of them") {
    WITH_OPENGL();
    static_cast<void>(detail::find_gl_format([](const detail::GlFormat& row) {
        INFO(row.format);
        const auto ask = [&](GLenum query) {
            GLint value = 0;
            glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, query, &value);
            return static_cast<std::size_t>(value);
        };
        test::gl_texture_2d(row.internal, 1, 1);
        const std::string name = to_string(row.format);
        const auto has = [&](const char* part) { return name.find(part) != name.npos; };
        CHECK(ask(GL_TEXTURE_RED_SIZE) + ask(GL_TEXTURE_GREEN_SIZE) + ask(GL_TEXTURE_BLUE_SIZE) +
                  ask(GL_TEXTURE_ALPHA_SIZE) ==
              8 * row.format.pixel_size());
        CHECK(ask(GL_TEXTURE_RED_SIZE) == 8 * ImageFormat{ChannelOrder::r, row.format.type}.pixel_size());
        CHECK(ask(GL_TEXTURE_RED_TYPE) == (has("UNORM")      ? GL_UNSIGNED_NORMALIZED
                                           : has("SNORM")    ? GL_SIGNED_NORMALIZED
                                           : has("UNSIGNED") ? GL_UNSIGNED_INT
                                           : has("SIGNED")   ? GL_INT
                                                             : GL_FLOAT));
        return false;
    }));
}

TEST_CASE("mistakes with textures are errors") {
    WITH_OPENGL();
    SKIP_UNLESS_SUPPORTED(Image2D<rgba8>);
    const Context context = test::context();
    const GLuint name = test::gl_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    const gl::Image2D<rgba8> texture{context, name, {.access = Access::read_only}};
    CHECK_ERROR((gl::Image2D<>{context, 99}), "texture 99", "no such texture");
    CHECK_ERROR((gl::Image2D<>{context, name, {.level = 1}}), "no level 1");
    CHECK_ERROR((gl::Image2D<>{context, name, {.level = 100}}), "no level 100");
    CHECK_ERROR((gl::Image3D<>{context, name}), "not a GL_TEXTURE_3D");
    CHECK_ERROR((gl::Image2D<>{context, name, {.target = GL_TEXTURE_3D}}), "0x806f", "image2d_t");
    CHECK_ERROR((gl::Image2D<r32f>{context, name}), "CL_RGBA/CL_UNORM_INT8", "CL_R/CL_FLOAT");
    CHECK_ERROR(gl::Image2D<bgra8>::create(context, {1, 1}), "CL_BGRA");
    CHECK_ERROR(gl::Image2D<rgba8>::create(context, {0, 1}), "0x1");
    CHECK_ERROR((gl::Image2D<rgba8>::create(context, {1, 1}, {.level = 1})), "level");
    CHECK_ERROR(texture.image(), "gl::Scope");
    CHECK_ERROR(test::gl_kernel("invert")(test::queue(), {4, 2}, texture, texture), "argument 2", "read_only");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    CHECK_ERROR((gl::Scope{test::queue(), texture}), "was 4x2", "now 8x8");
    CHECK_ERROR((gl::Image2D<>{context, test::gl_texture_2d(GL_RGB8, 1, 1)}), "0x8051", "GL_RGBA8");
}

TEST_CASE("what OpenGL ES lacks is an error") {
    WITH_OPENGL(test::Api::embedded);
    SKIP_UNLESS_SUPPORTED(Image2D<rgba8>);
    CHECK_ERROR(gl::Image1D<rgba8>::create(test::context(), 4), "OpenGL ES", "GL_TEXTURE_1D");
    const GLuint incomplete = test::gl_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    CHECK_ERROR((gl::Scope{test::queue(), gl::Image2D<>{test::context(), incomplete, {.level = 1}}}), "discard");
    const gl::Image2D<> discarded{test::context(), incomplete, {.discard = true, .level = 1}};
    CHECK_NOTHROW(gl::Scope{test::queue(), discarded}.release());
}
