#pragma once

#include <cleat/program/detail/launch/launcher.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void fail_count(const KernelState& kernel, std::size_t given) {
    fail_launch(
        kernel, CL_INVALID_KERNEL_ARGS,
        {"it takes ", kernel.signature.parameters.size(), " arguments and got ", given, ": ", describe(kernel)});
}

CLEAT_INLINE void Launcher::begin_check(Launch& launch) { launch.check_ = share<LaunchCheck>(); }

CLEAT_INLINE bool Launcher::prepare_retry(Launch& launch, const Error& error, MemoryRecovery& recovery) {
    if (launch.command_.has_launched())
        return false;
    const std::size_t wanted = launch.first_uses_.take_back();
    if (error.code() != CL_MEM_OBJECT_ALLOCATION_FAILURE)
        return false;
    launch.local_bytes_ = 0;
    launch.last_output_ = nullptr;
    if (launch.check_)
        begin_check(launch);
    launch.kernel_.functions->make_room(recovery, launch.kernel_, launch.command_.state(), wanted);
    return true;
}

CLEAT_INLINE void Launcher::join_tails(Launch& launch) {
    if (!launch.is_async())
        return wait_for_all(launch.tails_);
    for (const Event& tail : launch.tails_)
        launch.command_.wait_for(tail);
}

} // namespace cleat::inline CLEAT_ABI::detail
