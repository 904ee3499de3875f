/// \file
/// An OpenGL object and its counterpart in OpenCL.
#pragma once

#include <cleat/gl/detail/functions.hpp>
#include <cleat/gl/detail/sharing_calls.hpp>
#include <cleat/memory/detail/flags.hpp>
#include <cleat/runtime/detail/command.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_SETUP inline bool shares_with(const Context& context, const GlContext& gl) {
    const auto properties = query<std::vector<cl_context_properties>>(context.native(), CL_CONTEXT_PROPERTIES);
    const ContextProperty wanted = gl.properties().front();
    for (std::size_t index = 0; index + 1 < properties.size(); index += 2)
        if (properties[index] == wanted.name && properties[index + 1] == wanted.value)
            return true;
    return false;
}

/// An OpenGL object and its counterpart in OpenCL, which is either the same memory or a copy.
class GlObject {
public:
    const Gl gl;
    const Context context;
    const Access access;
    const bool discard;
    const SharingCalls calls;
    const char* const kind;
    unsigned name = 0;
    bool shared = false;
    std::atomic<cl_command_queue> holder{nullptr}; ///< The queue that has acquired the object, or null.

    virtual ~GlObject() = default;

    [[nodiscard]] virtual cl_mem memory() const = 0;
    /// Throws if the OpenGL object was deleted or redefined after it was wrapped.
    virtual void check_unchanged() const = 0;
    /// Copies the OpenGL object to the OpenCL copy. Blocks.
    virtual void fetch(Command& command) const = 0;
    /// Copies the OpenCL copy back to the OpenGL object. Blocks.
    virtual void store(Command& command) const = 0;

    [[noreturn]] CLEAT_COLD void refuse(Pieces reason, cl_int code = CL_INVALID_GL_OBJECT) const {
        fail(code, {"OpenGL ", kind, " ", name, ": ", text(reason)});
    }

    void check_current() const {
        if (!gl.context.is_current())
            refuse({"its OpenGL context is not current on this thread"}, CL_INVALID_OPERATION);
    }

protected:
    GlObject(const char* noun, const Context& in, const GlUse& use)
        : context{in}, access{use.access}, discard{use.discard}, calls{use.calls}, kind{noun} {
        if (access == Access::none || (discard && !can_write(access)))
            fail(CL_INVALID_VALUE, {"an OpenGL ", kind, "'s access cannot be none, nor read_only with discard"});
    }

    /// The host may not write to a read-only object. A copy of it is never copied back, and shared and copied objects
    /// must behave alike.
    [[nodiscard]] MemoryOptions options() const {
        return {.access = access, .host_access = can_write(access) ? Access::read_write : Access::read_only};
    }

    /// Calls `share(flags)` if the context shares with OpenGL. If that call throws, the object is copied instead.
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

} // namespace cleat::inline CLEAT_ABI::detail
