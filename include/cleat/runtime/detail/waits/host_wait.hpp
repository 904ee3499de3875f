/// \file
/// The one way to block for an event, a queue or a transfer.
#pragma once

#include <cleat/runtime/detail/lock_order.hpp>
#include <cleat/runtime/detail/waits/queue_progress.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct QueueState;

/// One wait, either for an event or for all that a queue has been given.
struct HostWait {
    QueuePosition position = 0; ///< Where the last piece to wait for ends.
    cl_event event = nullptr;
    const QueueState* queue = nullptr;
    const std::atomic<bool>* stop = nullptr; ///< Once this is set, the rest of the wait is left to the driver.

    // The `Sleeper` sets the rest.
    Handle<cl_event> marker{}; ///< What was polled in place of the queue. Null if there was no polling.
    std::uint64_t work = 0;
    std::chrono::steady_clock::time_point start{};
    bool is_recorded = false;
};

/// Frees the processor during long waits. Making a queue installs these, so a file that only launches kernels does not
/// compile them.
struct Sleeper {
    void (*before)(QueueProgress&, HostWait&); ///< If the wait may be long, polls and sleeps until its work has ended.
    void (*after)(QueueProgress&, HostWait&) noexcept;
};

/// Waits, and returns the code of `call()`, which is the driver's own blocking call. That call is made even after
/// polling, as polling synchronises nothing and reports no error. The progress may be null.
template <class Call>
CLEAT_HOT inline cl_int wait_on_host(QueueProgress* progress, HostWait& wait, const Call& call) {
    const Sleeper* const sleeper = progress ? progress->sleeper : nullptr;
    monitor(LockStep::block);
    if (sleeper)
        sleeper->before(*progress, wait);
    const cl_int code = call();
    if (sleeper)
        sleeper->after(*progress, wait);
    if (progress && code == CL_SUCCESS)
        progress->note_waited(wait.position);
    return code;
}

} // namespace cleat::inline CLEAT_ABI::detail
