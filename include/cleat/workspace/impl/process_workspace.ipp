#pragma once

#include <cleat/workspace/process_workspace.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct ProcessWorkspace {
    std::mutex mutex;
    std::optional<Workspace> workspace;

    /// The instance is never destroyed, because the driver may be unloaded before static destructors run.
    static ProcessWorkspace& get() {
        static auto* const instance = new ProcessWorkspace;
        return *instance;
    }
};

} // namespace detail

CLEAT_INLINE Workspace process_workspace() {
    detail::ProcessWorkspace& own = detail::ProcessWorkspace::get();
    const std::lock_guard lock{own.mutex};
    if (!own.workspace)
        own.workspace.emplace();
    return *own.workspace;
}

CLEAT_INLINE void reset_process_workspace(std::optional<Workspace> replacement) {
    if (replacement && !*replacement)
        detail::fail_empty("Workspace");
    detail::ProcessWorkspace& own = detail::ProcessWorkspace::get();
    const std::lock_guard lock{own.mutex};
    own.workspace.swap(replacement);
}

} // namespace cleat::inline CLEAT_ABI
