/// \file
/// The OpenGL entry points that cleat calls. OpenGL's own names are avoided, because loaders define them as macros.
#pragma once

#include <cleat/core/version.hpp>
#include <cleat/gl/detail/current.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The entry points of one OpenGL context. OpenGL's error flag belongs to the user's code, so cleat checks what a call
/// needs beforehand instead of reading the flag afterwards.
struct Gl {
    template <class Signature>
    struct Function;

    template <class Result, class... Args>
    struct Function<Result(Args...)> {
        void* address;
        Result operator()(Args... args) const {
            return reinterpret_cast<Result(CL_API_CALL*)(Args...)>(address)(args...);
        }
    };

    using Bind = Function<void(unsigned, unsigned)>;
    using Generate = Function<void(int, unsigned*)>;
    using Delete = Function<void(int, const unsigned*)>;
    using Bytes = std::ptrdiff_t;

    GlContext context = GlContext::current();

#define CLEAT_GL(member, name, ...)                                                                                    \
    __VA_ARGS__ member { context.function("gl" name) }
    CLEAT_GL(get_string, "GetString", Function<const char*(unsigned)>);
    CLEAT_GL(get_integers, "GetIntegerv", Function<void(unsigned, int*)>);
    CLEAT_GL(take_error, "GetError", Function<unsigned()>);
    CLEAT_GL(finish, "Finish", Function<void()>);
    CLEAT_GL(memory_barrier, "MemoryBarrier", Function<void(unsigned)>);
    CLEAT_GL(pixel_store, "PixelStorei", Function<void(unsigned, int)>);

    CLEAT_GL(is_buffer, "IsBuffer", Function<unsigned char(unsigned)>);
    CLEAT_GL(generate_buffers, "GenBuffers", Generate);
    CLEAT_GL(delete_buffers, "DeleteBuffers", Delete);
    CLEAT_GL(bind_buffer, "BindBuffer", Bind);
    CLEAT_GL(buffer_data, "BufferData", Function<void(unsigned, Bytes, const void*, unsigned)>);
    CLEAT_GL(buffer_parameter, "GetBufferParameteri64v", Function<void(unsigned, unsigned, std::int64_t*)>);
    CLEAT_GL(copy_buffer, "CopyBufferSubData", Function<void(unsigned, unsigned, Bytes, Bytes, Bytes)>);
    CLEAT_GL(map_buffer, "MapBufferRange", Function<void*(unsigned, Bytes, Bytes, unsigned)>);
    CLEAT_GL(unmap_buffer, "UnmapBuffer", Function<unsigned char(unsigned)>);
    CLEAT_GL(is_texture, "IsTexture", Function<unsigned char(unsigned)>);
    CLEAT_GL(generate_textures, "GenTextures", Generate);
    CLEAT_GL(delete_textures, "DeleteTextures", Delete);
    CLEAT_GL(bind_texture, "BindTexture", Bind);
    CLEAT_GL(set_texture_parameter, "TexParameteri", Function<void(unsigned, unsigned, int)>);
    CLEAT_GL(level_parameter, "GetTexLevelParameteriv", Function<void(unsigned, int, unsigned, int*)>);
    CLEAT_GL(read_texture, "GetTexImage", Function<void(unsigned, int, unsigned, unsigned, void*)>);
    CLEAT_GL(define_1d, "TexImage1D", Function<void(unsigned, int, int, int, int, unsigned, unsigned, const void*)>);
    CLEAT_GL(define_2d, "TexImage2D",
             Function<void(unsigned, int, int, int, int, int, unsigned, unsigned, const void*)>);
    CLEAT_GL(define_3d, "TexImage3D",
             Function<void(unsigned, int, int, int, int, int, int, unsigned, unsigned, const void*)>);
    CLEAT_GL(write_1d, "TexSubImage1D", Function<void(unsigned, int, int, int, unsigned, unsigned, const void*)>);
    CLEAT_GL(write_2d, "TexSubImage2D",
             Function<void(unsigned, int, int, int, int, int, unsigned, unsigned, const void*)>);
    CLEAT_GL(write_3d, "TexSubImage3D",
             Function<void(unsigned, int, int, int, int, int, int, int, unsigned, unsigned, const void*)>);

    CLEAT_GL(generate_framebuffers, "GenFramebuffers", Generate);
    CLEAT_GL(delete_framebuffers, "DeleteFramebuffers", Delete);
    CLEAT_GL(bind_framebuffer, "BindFramebuffer", Bind);
    CLEAT_GL(attach_2d, "FramebufferTexture2D", Function<void(unsigned, unsigned, unsigned, unsigned, int)>);
    CLEAT_GL(attach_layer, "FramebufferTextureLayer", Function<void(unsigned, unsigned, unsigned, int, int)>);
    CLEAT_GL(framebuffer_status, "CheckFramebufferStatus", Function<unsigned(unsigned)>);
    CLEAT_GL(read_pixels, "ReadPixels", Function<void(int, int, int, int, unsigned, unsigned, void*)>);
#undef CLEAT_GL

    bool embedded = false; ///< Whether the context is OpenGL ES.
    Version version;

    /// Throws unless a context of OpenGL 3.2 or ES 3.1 or later is current.
    CLEAT_SETUP Gl() {
        constexpr unsigned version_string = 0x1F02;
        const char* const answer = get_string.address ? get_string(version_string) : nullptr;
        const std::string_view reported = answer ? answer : "";
        embedded = reported.starts_with("OpenGL ES");
        version = Version::parse(reported);
        if (version < Version{3, embedded ? 1 : 2})
            fail(CL_INVALID_OPERATION,
                 {"cleat needs OpenGL 3.2 or OpenGL ES 3.1, and the current context is \"", reported, "\""});
    }

    [[nodiscard]] int integer(unsigned query) const {
        int value = 0;
        get_integers(query, &value);
        return value;
    }

    /// Makes what shaders stored visible to the commands that follow.
    void flush_shader_writes() const {
        constexpr unsigned all_barriers = 0xFFFFFFFF;
        if (embedded || version >= Version{4, 2})
            memory_barrier(all_barriers);
    }
};

/// Binds an OpenGL object, and restores the user's binding when destroyed.
class GlBinding {
public:
    GlBinding(const Gl& gl, Gl::Bind bind, unsigned target, unsigned query, unsigned name)
        : bind_{bind}, target_{target}, before_{static_cast<unsigned>(gl.integer(query))} {
        bind(target, name);
    }
    GlBinding(const GlBinding&) = delete;
    GlBinding& operator=(const GlBinding&) = delete;
    ~GlBinding() { bind_(target_, before_); }

private:
    Gl::Bind bind_;
    unsigned target_;
    unsigned before_;
};

/// Owns an OpenGL object that cleat generated.
class GlName {
public:
    GlName(const Gl& gl, Gl::Generate generate, Gl::Delete destroy) : context_{gl.context}, destroy_{destroy} {
        generate(1, &name_);
    }
    GlName(const GlName&) = delete;
    GlName& operator=(const GlName&) = delete;

    /// Deletes the object if its context is current. In another context the name means another object, so the object is
    /// then left until its own context is destroyed.
    ~GlName() {
        if (context_.is_current())
            destroy_(1, &name_);
    }

    [[nodiscard]] unsigned get() const noexcept { return name_; }

private:
    GlContext context_;
    Gl::Delete destroy_;
    unsigned name_ = 0;
};

} // namespace cleat::inline CLEAT_ABI::detail
