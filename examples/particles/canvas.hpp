// Plain OpenGL with no window: a context, a framebuffer, and a program that draws points. Nothing here is cleat's.
#pragma once

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <stdexcept>
#include <utility>

/// Makes a context current for the rest of the program; false where EGL has none to give.
inline bool open_context() {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    return context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

/// Sets up a black square on which the bound vertex buffer's (x, y, vx, vy) are drawn as points that add light.
inline void prepare_canvas(int side) {
    GLuint pixels = 0;
    GLuint framebuffer = 0;
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, side, side);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    glViewport(0, 0, side, side);
    glClearColor(0, 0, 0, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);

    const std::pair<GLenum, const char*> stages[] = {{GL_VERTEX_SHADER, R"(#version 330 core
        layout(location = 0) in vec4 particle;
        out vec3 light;
        void main() {
            gl_Position = vec4(particle.xy, 0, 1);
            light = mix(vec3(0.3, 0.2, 0.1), vec3(0.1, 0.2, 0.45), min(1.6 * length(particle.xy), 1));
        })"},
                                                     {GL_FRAGMENT_SHADER, R"(#version 330 core
        in vec3 light;
        out vec4 colour;
        void main() { colour = vec4(light, 1); })"}};
    const GLuint program = glCreateProgram();
    for (const auto& [stage, text] : stages) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);

    GLuint layout = 0;
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
    if (glGetError() != GL_NO_ERROR)
        throw std::runtime_error{"OpenGL refused the framebuffer or the shaders"};
}
