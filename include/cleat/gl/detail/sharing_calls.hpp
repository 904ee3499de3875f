/// \file
/// The driver's calls for OpenGL sharing.
#pragma once

#include <cleat/core/detail/driver.hpp>
#include <cleat/memory/access.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The templates pass these pointers to the compiled functions, so that only a program that uses OpenGL sharing links
/// against the calls.
struct SharingCalls {
    decltype(api::clCreateFromGLBuffer) from_buffer = api::clCreateFromGLBuffer;
    decltype(api::clCreateFromGLTexture) from_texture = api::clCreateFromGLTexture;
    decltype(api::clEnqueueAcquireGLObjects) acquire = api::clEnqueueAcquireGLObjects;
    decltype(api::clEnqueueReleaseGLObjects) release = api::clEnqueueReleaseGLObjects;
};

/// How OpenCL is to use an OpenGL object.
struct GlUse {
    Access access;
    bool discard;
    SharingCalls calls{};
};

} // namespace cleat::inline CLEAT_ABI::detail
