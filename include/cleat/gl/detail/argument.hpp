/// \file
/// An OpenGL object as a kernel argument.
#pragma once

#include <cleat/external/detail/acquired_argument.hpp>
#include <cleat/gl/scope.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The steps of a launch for an argument of type `Wrapper`. `get` returns the argument's OpenCL buffer or image.
template <class Wrapper, class Memory, Memory (Wrapper::*get)() const>
struct GlArgument {
    using Acquired = AcquiredMemory<gl::Scope, Memory>;

    static Acquired before(Launch& launch, const ArgumentSlot& slot, const Wrapper& object) {
        constexpr const char* needs_scope = "an asynchronous launch cannot wait for OpenGL: put it inside a gl::Scope";
        return {acquire_for<gl::Scope>(launch, slot, object, needs_scope), (object.*get)()};
    }

    static void after(Launch& launch, const ArgumentSlot&, const Wrapper& object, Acquired& acquired) {
        acquired.scope.release();
        if (!object.acquired()) // the kernel has ended, but finish() may succeed even if the kernel failed
            launch.event().wait();
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
