/// \file
/// One workspace for the whole process, for programs that want one. The library never uses it.
#pragma once

#include <cleat/workspace/workspace.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct ProcessWorkspace {
    std::mutex mutex;
    std::optional<Workspace> workspace;

    /// Never destroyed, as the driver may be gone by the time that statics are.
    static ProcessWorkspace& get() {
        static auto* const instance = new ProcessWorkspace;
        return *instance;
    }
};

} // namespace detail

/// The process's workspace: the one that was set, or else one on the best device, made at the first call.
/// On Windows nothing waits for its work at exit, so `finish()` it before `main` returns.
[[nodiscard]] inline Workspace process_workspace() {
    detail::ProcessWorkspace& own = detail::ProcessWorkspace::get();
    const std::lock_guard lock{own.mutex};
    if (!own.workspace)
        own.workspace.emplace();
    return *own.workspace;
}

/// Replaces the process's workspace; given none, the next `process_workspace()` makes one anew.
/// The old one ends, and so waits for its work, unless a copy of it is still held.
inline void reset_process_workspace(std::optional<Workspace> replacement = std::nullopt) {
    if (replacement && !*replacement)
        detail::fail_empty("Workspace");
    detail::ProcessWorkspace& own = detail::ProcessWorkspace::get();
    const std::lock_guard lock{own.mutex};
    own.workspace.swap(replacement);
}

} // namespace cleat::inline CLEAT_ABI
