#pragma once

#include <cleat/program/detail/launch/launcher.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void fail_count(const KernelState& kernel, std::size_t given) {
    fail_launch(
        kernel, CL_INVALID_KERNEL_ARGS,
        {"it takes ", kernel.signature.parameters.size(), " arguments and got ", given, ": ", describe(kernel)});
}

CLEAT_INLINE void Launcher::begin_check(Launch& launch) { launch.check_ = share<LaunchCheck>(); }

CLEAT_INLINE void Launcher::join_tails(Launch& launch) {
    if (!launch.is_async())
        return wait_for_all(launch.tails_);
    for (const Event& tail : launch.tails_)
        launch.command_.wait_for(tail);
}

} // namespace cleat::inline CLEAT_ABI::detail
