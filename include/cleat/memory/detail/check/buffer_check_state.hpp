/// \file
/// What `CLEAT_CHECK` knows of a buffer, and the pattern that it gives new memory.
#pragma once

#include <cleat/memory/detail/check/check_memory.hpp>
#include <cleat/memory/detail/check/race_detector.hpp>
#include <cleat/memory/detail/flags.hpp>
#include <cleat/runtime/detail/observers/launch_order.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct BufferCheckState {
    std::atomic<bool> is_written{false};
    std::atomic<bool> is_shared{false}; ///< More than one thread or queue has used the buffer, or may have.
    RaceDetector races;

    // The lock of the context's `LaunchOrder` guards the rest.
    ThreadId thread{};
    std::size_t queue = 0; ///< The serial of the queue that used the buffer last.
    EventPtr overwriting;  ///< The last launch that copies the whole buffer back, and would undo a write beside it.

    /// Returns true for the first use that reads what nothing has written.
    CLEAT_SETUP bool note_use(Command& command, bool only_reads) {
        if (const QueueState& on = command.state(); on.launch_order) {
            const std::lock_guard lock{on.launch_order->mutex};
            if (queue != 0 && (queue != on.serial || thread != current_thread()))
                is_shared = true;
            queue = on.serial;
            thread = current_thread();
            if (is_shared && overwriting && !has_ended(*overwriting))
                command.follow(overwriting);
        } else {
            is_shared = true;
        }
        return !is_written.exchange(true) && only_reads;
    }
};

/// Fills memory with a pattern that reads as NaNs in `half`, `float` and `double`. Some of those NaNs signal, so any
/// arithmetic changes them. Each buffer gets its own pattern, so that a copy from one buffer to another is a change
/// too.
CLEAT_SETUP inline void fill_with_nan(Command& command, cl_mem memory, std::size_t bytes) {
    static std::atomic<cl_uint> serial{0};
    const cl_uint low = 0x7C01U + serial++ % 0x1FFU;
    const cl_uint pattern[] = {0x7FA00000U + low, 0x7FF40000U + low};
    const std::size_t first = (std::min)(bytes / 8 * 8, std::size_t{1} << 30); // some drivers fill no more
    const auto fill = [&](std::size_t period, std::size_t count) {
        if (count != 0)
            command.enqueue({CommandKind::check, "fill a new buffer", count}, [&](const auto& t) {
                return api::clEnqueueFillBuffer(t.queue, memory, pattern, period, 0, count, t.wait_count, t.waits,
                                                t.event);
            });
    };
    command.need_event();
    for (std::size_t period = first == 0 ? 1 : 8; period <= 8; period *= 2)
        fill(period, first == 0 ? bytes / period * period : first);
    for (std::size_t done = first; first != 0 && done < bytes; done += first)
        copy_bytes(command, "fill a new buffer", {memory, 0}, {memory, done}, (std::min)(first, bytes - done));
}

/// Blocks until every queue sees the pattern. If the device has no room for the buffer, its first use reports that.
CLEAT_SETUP inline void fill_new_buffer(const Context& context, cl_mem memory, std::size_t bytes) {
    CheckMemory& own = context.slot<CheckMemory>();
    for (bool again = process().may_block(); again;) {
        try {
            Command command{own.queue, CommandForm::internal};
            fill_with_nan(command, memory, bytes);
            return command.event().wait();
        } catch (const Error& error) {
            if (!means_no_room(error.code()))
                throw;
            again = own.free_idle();
        }
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
