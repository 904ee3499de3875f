/// \file
/// What `CLEAT_CHECK` knows of a buffer, and the pattern that it gives new memory.
#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/memory/detail/check/check_memory.hpp>
#include <cleat/memory/detail/flags.hpp>
#include <cleat/runtime/detail/backlog.hpp>

#include <thread>

namespace cleat::inline CLEAT_ABI::detail {

/// Checked launches work on copies, so those of one buffer must not overlap in time.
struct BufferWatch {
    std::atomic<bool> written{false};
    std::atomic<bool> shared{false}; ///< More than one thread or queue has used it, or may have.

    // Under the lock of the context's `Gates`.
    std::thread::id thread;
    cl_command_queue queue = nullptr;
    std::list<Event> launches; ///< Those that may be under way.
    Event overwriting;         ///< One of them that will copy all of the buffer back.

    /// Returns true for the first use that reads what nothing has written.
    CLEAT_SETUP bool note_use(Command& command, bool only_reads) {
        const QueueState& on = command.state();
        const std::lock_guard lock{on.timeline.gates->mutex};
        if (queue && (queue != on.handle.get() || thread != std::this_thread::get_id()))
            shared = true;
        queue = on.handle.get();
        thread = std::this_thread::get_id();
        if (shared && overwriting && !has_ended(Internals::state(overwriting)))
            command.wait_for(overwriting);
        return !written.exchange(true) && only_reads;
    }

    /// Under the lock. Makes a launch wait for the others, but for those behind a gate that it is not behind.
    CLEAT_SETUP void order(Command& command) {
        const Timeline& timeline = command.state().timeline;
        GateList ahead = timeline.backlog ? timeline.backlog->barring : GateList{};
        for (const Event& event : command.waits())
            timeline.gates->add(ahead, Internals::state(event).ahead);
        launches.remove_if([&](const Event& launch) {
            EventState& other = Internals::state(launch);
            if (has_ended(other) || (timeline.in_order && other.producer.lock().get() == &timeline))
                return true;
            const bool follows = std::all_of(other.ahead.begin(), other.ahead.end(), [&](const auto& gate) {
                return gate->status == CL_COMPLETE || contains(ahead, gate);
            });
            if (follows && timeline.gates->escaped == 0)
                command.wait_for(launch);
            return follows;
        });
    }
};

/// NaNs as `half`, `float` or `double`, and of each some that signal, which any arithmetic changes. Each buffer's
/// differ, so that copying them to another is a change too.
CLEAT_SETUP inline void fill_with_nan(Command& command, cl_mem memory, std::size_t bytes) {
    static std::atomic<cl_uint> serial{0};
    const cl_uint low = 0x7C01U + serial++ % 0x1FFU;
    const cl_uint pattern[] = {0x7FA00000U + low, 0x7FF40000U + low};
    const std::size_t first = (std::min)(bytes / 8 * 8, std::size_t{1} << 30); // some drivers fill no more
    const auto fill = [&](std::size_t period, std::size_t count) {
        if (count != 0)
            command.enqueue({"check", "fill a new buffer", count}, [&](const Ticket& t) {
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
