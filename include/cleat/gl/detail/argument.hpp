/// \file
/// An OpenGL object as a kernel argument.
#pragma once

#include <cleat/gl/scope.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// The `Buffer` or `Image` of an OpenGL object, acquired for one launch unless a scope already holds the object.
template <class Memory>
struct AcquiredGlMemory {
    gl::Scope scope;
    Memory memory;
};

CLEAT_SETUP inline gl::Scope acquire_for(const Launch& launch, const ArgumentSlot& slot, const gl::Object& object) {
    try {
        if (launch.is_async() && !object.acquired())
            fail(CL_INVALID_OPERATION, {"an asynchronous launch cannot wait for OpenGL: put it inside a gl::Scope"});
        return gl::Scope{launch.queue(), object};
    } catch (const Error& error) {
        slot.refuse(without_code(error), error.code());
    }
}

/// The steps of a launch for an argument of type `Wrapper`. `get` returns the argument's OpenCL buffer or image.
template <class Wrapper, class Memory, Memory (Wrapper::*get)() const>
struct GlArgument {
    static AcquiredGlMemory<Memory> before(Launch& launch, const ArgumentSlot& slot, const Wrapper& object) {
        return {acquire_for(launch, slot, object), (object.*get)()};
    }

    static void after(Launch& launch, const ArgumentSlot&, const Wrapper& object, AcquiredGlMemory<Memory>& acquired) {
        acquired.scope.release();
        if (!object.acquired()) // the kernel has ended, but finish() may succeed even if the kernel failed
            launch.event().wait();
    }
};

} // namespace detail

/// \cond
template <class Memory>
struct KernelArgument<detail::AcquiredGlMemory<Memory>> {
    static constexpr ArgumentType type = KernelArgument<Memory>::type;

    static void set(const ArgumentSlot& slot, const detail::AcquiredGlMemory<Memory>& acquired) {
        slot.set(acquired.memory);
    }
};
/// \endcond

} // namespace cleat::inline CLEAT_ABI
