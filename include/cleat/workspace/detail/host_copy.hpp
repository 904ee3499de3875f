/// \file
/// The temporary buffer that a kernel gets in place of a host range.
#pragma once

#include <cleat/memory/buffer.hpp>

#include <exception>

namespace cleat::inline CLEAT_ABI::detail {

/// Waits for a transfer of the caller's memory if the launch throws, because the caller then has no event to wait for.
class TransferGuard {
public:
    TransferGuard() = default;
    TransferGuard(TransferGuard&&) noexcept = default;
    TransferGuard& operator=(TransferGuard&&) = delete;

    CLEAT_SETUP ~TransferGuard() {
        if (!transfer_ || std::uncaught_exceptions() == exceptions_)
            return;
        try {
            if (may_wait(Internals::state(transfer_)))
                transfer_.wait();
        } catch (const std::exception& error) {
            log(LogLevel::warn, {error.what()});
        }
    }

    void watch(Event transfer) noexcept { transfer_ = std::move(transfer); }

private:
    Event transfer_;
    int exceptions_ = std::uncaught_exceptions();
};

/// The buffer that replaces a host range during one launch.
template <class T>
struct HostCopy {
    Buffer<T> buffer;
    TransferGuard guard{};
};

} // namespace cleat::inline CLEAT_ABI::detail
