// A real OpenGL context with no window, and helpers that look at what OpenGL itself holds.
#pragma once

#include "support/test.hpp"

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <cleat/gl.hpp>

namespace test {

enum class Api { desktop, embedded };

/// An OpenGL context that is current while it exists. Its destructor checks that nothing raised an OpenGL error.
class Headless {
public:
    explicit Headless(Api api = Api::desktop, EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA,
                                                                                         EGL_DEFAULT_DISPLAY, nullptr))
        : display_{display} {
        if (!eglInitialize(display_, nullptr, nullptr) ||
            !eglBindAPI(api == Api::desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API))
            return;
        const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, api == Api::desktop ? 4 : 3, EGL_CONTEXT_MINOR_VERSION,
                                  api == Api::desktop ? 5 : 1, EGL_NONE};
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
        enter();
    }
    Headless(const Headless&) = delete;
    Headless& operator=(const Headless&) = delete;
    ~Headless() {
        if (!*this)
            return;
        enter();
        CHECK(glGetError() == GL_NO_ERROR);
        leave();
        eglDestroyContext(display_, context_);
    }

    explicit operator bool() const { return context_ != EGL_NO_CONTEXT; }
    void enter() const { eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_); }
    void leave() const { eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT); }

private:
    EGLDisplay display_;
    EGLContext context_ = EGL_NO_CONTEXT;
};

inline GLint gl_integer(GLenum query) {
    GLint value = 0;
    glGetIntegerv(query, &value);
    return value;
}

template <class T>
GLuint gl_buffer(const std::vector<T>& values) {
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(), GL_DYNAMIC_DRAW);
    return name;
}

template <class T>
std::vector<T> gl_contents(GLuint name, std::size_t count) {
    glBindBuffer(GL_ARRAY_BUFFER, name);
    const auto* first = static_cast<const T*>(
        glMapBufferRange(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(count * sizeof(T)), GL_MAP_READ_BIT));
    REQUIRE(first != nullptr);
    std::vector<T> values(first, first + count);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    return values;
}

/// A new texture, left bound.
inline GLuint gl_texture(GLenum target) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    return name;
}

inline GLuint gl_texture_2d(GLenum format, GLsizei width, GLsizei height, GLsizei levels = 1) {
    const GLuint name = gl_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, levels, format, width, height);
    return name;
}

inline constexpr const char* gl_test_source = R"(
    kernel void add(global int* to, global const int* more) { to[get_global_id(0)] += more[get_global_id(0)]; }
    kernel void invert(read_only image2d_t in, write_only image2d_t out) {
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        write_imagef(out, at, 1.0f - read_imagef(in, at));
    })";

inline cleat::Kernel gl_kernel(const char* name) {
    static const cleat::Program program{context(), gl_test_source};
    return {program, name};
}

} // namespace test

#define WITH_OPENGL(...)                                                                                               \
    const test::Headless opengl{__VA_ARGS__};                                                                          \
    SKIP_UNLESS(opengl, "EGL gives no headless OpenGL 4.5 or ES 3.1 context (Debian: libegl-mesa0, libgl1-mesa-dri)")
