#pragma once

#include <cleat/workspace/detail/host_copy.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE TransferGuard::~TransferGuard() {
    // Behind a user event that is not set, the wait would never end.
    if (!transfer_ || std::uncaught_exceptions() == exceptions_ || !process().may_block())
        return;
    try {
        transfer_.wait();
    } catch (const std::exception& error) {
        log(LogLevel::warn, {error.what()});
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
