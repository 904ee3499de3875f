#pragma once

#include <cleat/workspace/detail/host_copy.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE TransferGuard::~TransferGuard() {
    if (!transfer_ || std::uncaught_exceptions() == exceptions_)
        return;
    try {
        if (may_wait(Internals::state(transfer_)))
            transfer_.wait();
    } catch (const std::exception& error) {
        log(LogLevel::warn, {error.what()});
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
