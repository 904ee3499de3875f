/// \file
/// Finds the thread's OpenGL context, through whichever window-system library the program has loaded.
#pragma once

#include <cleat/core/detail/os/libraries.hpp>
#include <cleat/runtime/context.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct GlSystem {
    const char* library;
    const char* get_context;
    const char* get_display; ///< For CGL, this function returns the context's share group.
    const char* get_function;
    cl_context_properties display_property;
};

inline constexpr cl_context_properties gl_context_property = 0x2008;      // CL_GL_CONTEXT_KHR
inline constexpr cl_context_properties egl_display_property = 0x2009;     // CL_EGL_DISPLAY_KHR
inline constexpr cl_context_properties glx_display_property = 0x200A;     // CL_GLX_DISPLAY_KHR
inline constexpr cl_context_properties wgl_display_property = 0x200B;     // CL_WGL_HDC_KHR
inline constexpr cl_context_properties share_group_property = 0x10000000; // ..._USE_CGL_SHAREGROUP_APPLE

/// One table serves every operating system, because another system's library is never found loaded.
inline constexpr GlSystem gl_systems[] = {
    {"libEGL.so.1", "eglGetCurrentContext", "eglGetCurrentDisplay", "eglGetProcAddress", egl_display_property},
    {"libEGL.so", "eglGetCurrentContext", "eglGetCurrentDisplay", "eglGetProcAddress", egl_display_property},
    {"libEGL.dll", "eglGetCurrentContext", "eglGetCurrentDisplay", "eglGetProcAddress", egl_display_property},
    {"libGLX.so.0", "glXGetCurrentContext", "glXGetCurrentDisplay", "glXGetProcAddressARB", glx_display_property},
    {"libGL.so.1", "glXGetCurrentContext", "glXGetCurrentDisplay", "glXGetProcAddressARB", glx_display_property},
    {"opengl32.dll", "wglGetCurrentContext", "wglGetCurrentDC", "wglGetProcAddress", wgl_display_property},
    {"/System/Library/Frameworks/OpenGL.framework/OpenGL", "CGLGetCurrentContext", "CGLGetShareGroup", nullptr,
     share_group_property}};

/// An OpenGL context that was current when it was looked up. `CL_API_CALL` is also OpenGL's calling convention.
class GlContext {
public:
    /// Returns the thread's current OpenGL context. Throws if there is none.
    CLEAT_SETUP static GlContext current() {
        for (const GlSystem& system : gl_systems) {
            GlContext found;
            found.system_ = &system;
            found.library_ = open_loaded_library(system.library);
            found.get_context_ = found.symbol<>(system.get_context);
            found.handle_ = found.get_context_ ? found.get_context_() : nullptr;
            if (found.handle_)
                return found;
        }
        fail(CL_INVALID_OPERATION, {"no OpenGL context is current on this thread: make one current first, through EGL, "
                                    "GLX, WGL or CGL, or a toolkit over them"});
    }

    [[nodiscard]] bool is_current() const { return get_context_() == handle_; }
    [[nodiscard]] bool is_cgl() const noexcept { return system_->display_property == share_group_property; }

    /// Returns the OpenCL context properties for sharing. The first identifies this OpenGL context, and the second its
    /// display. CGL has no display.
    [[nodiscard]] std::vector<ContextProperty> properties() const {
        const auto value = [](void* pointer) { return reinterpret_cast<cl_context_properties>(pointer); };
        if (is_cgl())
            return {{share_group_property, value(symbol<void*>(system_->get_display)(handle_))}};
        return {{gl_context_property, value(handle_)},
                {system_->display_property, value(symbol<>(system_->get_display)())}};
    }

    /// Returns an OpenGL entry point. The library's exports are tried first, because WGL's look-up fails for the
    /// functions of OpenGL 1.1.
    [[nodiscard]] void* function(const char* name) const {
        void* const exported = find_symbol(library_, name);
        return exported || !system_->get_function ? exported : symbol<const char*>(system_->get_function)(name);
    }

private:
    template <class... Args>
    using Getter = void*(CL_API_CALL*)(Args...);

    template <class... Args>
    [[nodiscard]] Getter<Args...> symbol(const char* name) const {
        return reinterpret_cast<Getter<Args...>>(find_symbol(library_, name));
    }

    const GlSystem* system_ = nullptr;
    void* library_ = nullptr;
    Getter<> get_context_ = nullptr;
    void* handle_ = nullptr;
};

} // namespace cleat::inline CLEAT_ABI::detail
