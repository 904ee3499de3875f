/// \file
/// What OpenGL buffers and textures have in common.
#pragma once

#include <cleat/gl/functions.hpp>
#include <cleat/memory/access.hpp>
#include <cleat/runtime/command.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

CLEAT_COLD inline bool shares_with(const Context& context, const GlContext& gl) {
    const auto properties = query<std::vector<cl_context_properties>>(context.native(), CL_CONTEXT_PROPERTIES);
    for (std::size_t index = 0; index + 1 < properties.size(); index += 2)
        if (properties[index] == gl.key() && properties[index + 1] == gl.value())
            return true;
    return false;
}

/// An OpenGL object and its counterpart in OpenCL: the same memory, or a copy.
class GlObject {
public:
    const Gl gl;
    const Context context;
    const Access access;
    const bool discard;
    const char* const kind;
    unsigned name = 0;
    bool shared = false;
    std::atomic<cl_command_queue> holder{nullptr}; ///< The queue that has acquired it.

    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;
    virtual ~GlObject() = default;

    [[nodiscard]] virtual cl_mem memory() const = 0;
    /// Throws if OpenGL's object is no longer the one that was wrapped.
    virtual void check_unchanged() const = 0;
    /// From OpenGL to the copy. Blocks.
    virtual void fetch(Command& command) const = 0;
    /// From the copy to OpenGL. Blocks.
    virtual void store(Command& command) const = 0;

    [[noreturn]] CLEAT_COLD void refuse(Pieces reason, cl_int code = CL_INVALID_GL_OBJECT) const {
        fail(code, {"OpenGL ", kind, " ", name, ": ", text(reason)});
    }

    void check_current() const {
        if (!gl.context.is_current())
            refuse({"its OpenGL context is not current on this thread"}, CL_INVALID_OPERATION);
    }

protected:
    GlObject(const char* noun, const Context& in, Access allowed, bool discards)
        : context{in}, access{allowed}, discard{discards}, kind{noun} {
        if (access == Access::none || (discard && !can_write(access)))
            fail(CL_INVALID_VALUE, {"an OpenGL ", kind, "'s access cannot be none, nor read_only with discard"});
    }

    /// The host may not write to what is never copied back, so that both ways behave alike.
    [[nodiscard]] MemoryOptions options() const {
        return {.access = access, .host_access = can_write(access) ? Access::read_write : Access::read_only};
    }

    /// Calls `share(flags)` where the context shares. If that throws, the object is copied instead.
    template <class Share>
    void try_to_share(Share share) {
        if (!shares_with(context, gl.context))
            return;
        gl.finish(); // the driver must see the storage that was just defined
        try {
            share(to_flags({.access = access}));
            shared = true;
        } catch (const Error& error) {
            log(LogLevel::warn, {"OpenGL ", kind, " ", name, " will be copied: ", error.what()});
        }
    }
};

} // namespace detail

namespace gl {

/// A `gl::Buffer` or a `gl::Image`, whatever its type. Copies share it. It belongs to the OpenGL context that was
/// current when it was made, and must end before that does.
class Object {
public:
    /// OpenGL's name for it.
    [[nodiscard]] unsigned name() const { return state().name; }
    /// Whether OpenCL works in OpenGL's own memory. If not, it is copied at each end of a `Scope`.
    [[nodiscard]] bool shared() const { return state().shared; }
    /// Whether a `Scope` holds it.
    [[nodiscard]] bool acquired() const { return state().holder != nullptr; }
    /// What kernels may do with it.
    [[nodiscard]] Access access() const { return state().access; }
    /// The OpenCL context that it belongs to.
    [[nodiscard]] Context context() const { return state().context; }

    /// False when default-constructed, moved from or reset. Using such an object throws.
    explicit operator bool() const noexcept { return state_ != nullptr; }
    /// Lets go of the object.
    void reset() noexcept { state_.reset(); }
    /// Compares identity.
    friend bool operator==(const Object&, const Object&) = default;

protected:
    /// Throws for an empty object.
    [[nodiscard]] detail::GlObject& state() const {
        if (!state_) [[unlikely]]
            detail::fail_empty("gl::Buffer or gl::Image");
        return *state_;
    }

    /// Throws unless a `Scope` holds it.
    void check_acquired() const {
        if (!acquired()) [[unlikely]]
            state().refuse({"OpenCL may use it only inside a gl::Scope"}, CL_INVALID_OPERATION);
    }

    std::shared_ptr<detail::GlObject> state_; ///< Null in an empty object.

private:
    friend detail::Internals;
};

} // namespace gl
} // namespace cleat::inline CLEAT_ABI
