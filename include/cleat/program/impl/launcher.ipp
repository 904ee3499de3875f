#pragma once

#include <cleat/program/detail/check/checked_launch.hpp>
#include <cleat/program/detail/launch/launcher.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void fail_count(const KernelState& kernel, std::size_t given) {
    fail_launch(
        kernel, CL_INVALID_KERNEL_ARGS,
        {"it takes ", kernel.signature.parameters.size(), " arguments and got ", given, ": ", describe(kernel)});
}

CLEAT_INLINE void Launcher::begin_check(Launch& launch) {
    launch.check_ = share<CheckedLaunch>(launch.command_, launch.kernel_);
}

CLEAT_INLINE void Launcher::enqueue_checked(Launch& launch, const Range& range, const Grid& grid) {
    launch.check_->enqueue([&] { enqueue_pieces(launch.command_, launch.kernel_, launch.limits_, range, grid); });
}

CLEAT_INLINE void Launcher::finish(Launch& launch) {
    if (launch.is_async()) {
        for (const Event& tail : launch.tails_)
            launch.command_.wait_for(tail);
    } else {
        wait_for_all(launch.tails_);
    }
    if (launch.check_)
        launch.check_->conclude();
}

} // namespace cleat::inline CLEAT_ABI::detail
