/// \file
/// What `CLEAT_CHECK` knows of a buffer, and the pattern that it gives new memory.
#pragma once

#include <cleat/memory/detail/check/check_memory.hpp>
#include <cleat/memory/detail/flags.hpp>

#include <thread>

namespace cleat::inline CLEAT_ABI::detail {

struct BufferWatch {
    /// Held by a launch that counts on being the buffer's only user. It guards all that follows.
    std::recursive_mutex mutex;
    bool written = false;
    bool shared = false; ///< More than one thread or queue has used it, or may have.
    std::thread::id thread;
    cl_command_queue queue = nullptr;

    /// Returns true for the first use that reads what nothing has written.
    CLEAT_SETUP bool note_use(const QueueState& on, bool only_reads) {
        const std::lock_guard lock{mutex};
        shared = shared || (queue && (queue != on.handle.get() || thread != std::this_thread::get_id()));
        queue = on.handle.get();
        thread = std::this_thread::get_id();
        return !std::exchange(written, true) && only_reads;
    }
};

/// A NaN as a `half`, a `float` or a `double`. Each buffer's differs, so that copying it to another is a change.
CLEAT_SETUP inline void fill_with_nan(Command& command, cl_mem memory, std::size_t bytes) {
    static std::atomic<cl_uint> serial{0};
    const cl_uint pattern = 0x7FFA7E00U + serial++ % 0x1FFU;
    const std::size_t first = (std::min)(bytes / 4 * 4, std::size_t{1} << 30); // some drivers fill no more
    const auto fill = [&](std::size_t period, std::size_t offset, std::size_t count) {
        if (count != 0)
            command.enqueue({"check", "fill a new buffer", count}, [&](const Ticket& t) {
                return api::clEnqueueFillBuffer(t.queue, memory, &pattern, period, offset, count, t.wait_count, t.waits,
                                                t.event);
            });
    };
    command.need_event();
    fill(4, 0, first);
    if (first == 0) {
        fill(1, 0, bytes);
        return fill(2, 0, bytes / 2 * 2);
    }
    for (std::size_t done = first; done < bytes; done += first)
        copy_bytes(command, "fill a new buffer", {memory, 0}, {memory, done}, (std::min)(first, bytes - done));
}

/// Blocks until every queue sees the pattern. With no room for the buffer, it leaves the error to its first use.
CLEAT_SETUP inline void fill_new_buffer(const Context& context, cl_mem memory, std::size_t bytes) {
    CheckMemory& check = context.slot<CheckMemory>();
    for (bool again = process().may_block(); again;) {
        try {
            Command command{check.queue, Command::Chore{}};
            fill_with_nan(command, memory, bytes);
            return command.settle();
        } catch (const Error& error) {
            if (!means_no_room(error.code()))
                throw;
            again = check.free_idle();
        }
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
