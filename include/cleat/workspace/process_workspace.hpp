/// \file
/// An optional workspace for the whole process. The library itself never uses it.
#pragma once

#include <cleat/workspace/workspace.hpp>

namespace cleat::inline CLEAT_ABI {

/// Returns the process's workspace. If none was set, the first call creates a workspace on the best device, and throws
/// as `best_device` does. Each shared library has its own process workspace.
[[nodiscard]] Workspace process_workspace();

/// Replaces the process's workspace. With no replacement, the next `process_workspace()` creates a new workspace.
/// Unless a copy is still held, the old workspace is destroyed, which blocks until its commands are done.
void reset_process_workspace(std::optional<Workspace> replacement = std::nullopt);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/workspace/impl/process_workspace.ipp>
#endif
