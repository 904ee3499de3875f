/// \file
/// An OpenCL context or workspace for the current OpenGL context.
#pragma once

#include <cleat/gl/object.hpp>
#include <cleat/workspace/workspace.hpp>

namespace cleat::inline CLEAT_ABI::gl {

/// Returns an OpenCL context for the thread's current OpenGL context. The context is on the device that runs OpenGL, if
/// that device meets `need` and can share memory. Otherwise it is on `best_device(need)`, and objects are copied.
/// Throws if no OpenGL context is current, or if no device meets `need`.
[[nodiscard]] Context make_context(const Requirements& need = {});

/// Returns a workspace on `make_context(need)`. Throws as `make_context` does.
[[nodiscard]] Workspace make_workspace(const Requirements& need = {}, const QueueOptions& with = {});

/// Returns whether `context` shares memory with the current OpenGL context. Throws if no OpenGL context is current.
[[nodiscard]] bool shares(const Context& context);

} // namespace cleat::inline CLEAT_ABI::gl

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/gl/impl/context.ipp>
#endif
