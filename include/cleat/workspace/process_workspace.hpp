/// \file
/// One workspace for the whole process, for programs that want one. The library never uses it.
#pragma once

#include <cleat/workspace/workspace.hpp>

namespace cleat::inline CLEAT_ABI {

/// The process's workspace: the one that was set, or else one on the best device, made at the first call.
/// Each shared library has its own.
[[nodiscard]] Workspace process_workspace();

/// Replaces the process's workspace; given none, the next `process_workspace()` makes one anew.
/// The old one ends, and so waits for its work, unless a copy of it is still held.
void reset_process_workspace(std::optional<Workspace> replacement = std::nullopt);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/workspace/impl/process_workspace.ipp>
#endif
