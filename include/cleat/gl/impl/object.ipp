#pragma once

#include <cleat/gl/detail/object_state.hpp>
#include <cleat/gl/object.hpp>

namespace cleat::inline CLEAT_ABI::gl {

CLEAT_INLINE unsigned Object::name() const { return state().name; }

CLEAT_INLINE bool Object::shared() const { return state().shared; }

CLEAT_INLINE bool Object::acquired() const { return state().holder != nullptr; }

CLEAT_INLINE Access Object::access() const { return state().access; }

CLEAT_INLINE Context Object::context() const { return state().context; }

CLEAT_INLINE void Object::check_acquired() const {
    if (!acquired()) [[unlikely]]
        state().refuse({"OpenCL may use it only inside a gl::Scope"}, CL_INVALID_OPERATION);
}

} // namespace cleat::inline CLEAT_ABI::gl
