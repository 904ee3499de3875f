/// \file
/// An OpenCL context or workspace for the current OpenGL context.
#pragma once

#include <cleat/gl/object.hpp>
#include <cleat/workspace/workspace.hpp>

namespace cleat::inline CLEAT_ABI {
namespace gl {

/// A context for the thread's current OpenGL context: on the device that draws it, if that meets `need` and can
/// share, and otherwise on `best_device(need)`, where objects are copied. Throws where no OpenGL context is current.
[[nodiscard]] Context make_context(const Requirements& need = {});

/// A workspace on `make_context(need)`.
[[nodiscard]] Workspace make_workspace(const Requirements& need = {}, const QueueOptions& with = {});

/// Whether the context shares memory with the current OpenGL context. Throws where none is current.
[[nodiscard]] bool shares(const Context& context);

} // namespace gl
} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/gl/impl/context.ipp>
#endif
