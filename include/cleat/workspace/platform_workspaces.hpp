/// \file
/// A workspace for every platform of the machine.
#pragma once

#include <cleat/workspace/workspace.hpp>

namespace cleat::inline CLEAT_ABI {

/// Returns one workspace for each platform, in the loader's order, with all of the platform's devices of these types. A
/// device that fails is logged and skipped, and so is a platform that has no device left.
[[nodiscard]] std::vector<Workspace> platform_workspaces(DeviceType types = DeviceType::all,
                                                         const QueueOptions& with = {});

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/workspace/impl/platform_workspaces.ipp>
#endif
