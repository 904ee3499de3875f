/// \file
/// A workspace for every platform of the machine.
#pragma once

#include <cleat/workspace/workspace.hpp>

namespace cleat::inline CLEAT_ABI {

/// One workspace for each platform, over all its devices of these kinds, in the loader's order. A device that fails is
/// logged and skipped, and so is a platform that is left with none.
[[nodiscard]] std::vector<Workspace> platform_workspaces(DeviceType types = DeviceType::all,
                                                         const QueueOptions& with = {});

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/workspace/impl/platform_workspaces.ipp>
#endif
