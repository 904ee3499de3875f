#pragma once

#include <cleat/gl/detail/argument.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE gl::Scope acquire_for(const Launch& launch, const ArgumentSlot& slot, const gl::Object& object) {
    try {
        if (launch.is_async() && !object.acquired())
            fail(CL_INVALID_OPERATION, {"an asynchronous launch cannot wait for OpenGL: put it inside a gl::Scope"});
        return gl::Scope{launch.queue(), object};
    } catch (const Error& error) {
        slot.refuse(without_code(error), error.code());
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
