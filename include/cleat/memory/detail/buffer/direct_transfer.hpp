/// \file
/// The driver's own read and write of a range of bytes.
#pragma once

#include <cleat/memory/detail/out_of_memory.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

enum class Direction { to_device, to_host };

/// A transfer between a buffer and the host.
struct Transfer {
    Direction direction = Direction::to_device;
    cl_mem memory = nullptr;
    std::size_t offset = 0;
    std::size_t bytes = 0;
    char* host = nullptr;
    bool continues = false; ///< It is a later part of another transfer.
    std::shared_ptr<MemoryRecord> record{};

    [[nodiscard]] Label label() const noexcept {
        if (direction == Direction::to_device)
            return {CommandKind::transfer, "write a buffer", bytes, Wait::for_device, continues, record.get()};
        return {CommandKind::transfer, "read a buffer", bytes, Wait::for_host, continues, record.get(), nullptr, host};
    }

    /// Returns the part that starts at byte `first`, and has at most `most` bytes.
    [[nodiscard]] Transfer part(std::size_t first, std::size_t most) const noexcept {
        return {direction,      memory,
                offset + first, std::min<std::size_t>(most, bytes - first),
                host + first,   continues || first != 0,
                record};
    }
};

/// Whether anything that a piece waits for could still change these bytes. That may be an earlier read, whatever is
/// behind an event, or a command from C code. Needs the queue's lock.
inline bool host_may_change_before(const Ticket& t, const QueueState& queue, std::size_t bytes,
                                   const char* host) noexcept {
    return t.wait_count != 0 || t.is_cancellable || !queue.sees_all_commands() || queue.options.out_of_order ||
           queue.progress->may_change_host(host, bytes);
}

/// Whether the driver's ordinary call for such a write could send stale bytes, by reading the host memory at once.
inline bool is_copied_early(const Ticket& t, const QueueState& queue, std::size_t bytes, const char* host) noexcept {
    return !t.blocking && bytes <= 64 << 10 && queue.quirks.copies_small_writes &&
           host_may_change_before(t, queue, bytes, host);
}

/// Writes the bytes in one of the two forms that such a driver runs in their turn.
CLEAT_SETUP inline cl_int write_in_order(const Ticket& t, const QueueState& queue, cl_mem to, std::size_t offset,
                                         std::size_t bytes, const char* host) {
    const std::size_t origin[] = {offset, 0, 0}, zero[3]{}, two_rows[] = {bytes / 2, 2, 1};
    if (bytes % 2 == 0)
        return api::clEnqueueWriteBufferRect(t.queue, to, CL_FALSE, origin, zero, two_rows, 0, 0, 0, 0, host,
                                             t.wait_count, t.waits, t.event);
    cl_int code = CL_SUCCESS;
    const Handle from{api::clCreateBuffer(queue.raw_context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, bytes,
                                          const_cast<char*>(host), &code)};
    return from ? api::clEnqueueCopyBuffer(t.queue, from.get(), to, 0, offset, bytes, t.wait_count, t.waits, t.event)
                : code;
}

inline cl_int call_driver(const Ticket& t, const Transfer& transfer) {
    return transfer.direction == Direction::to_device
               ? api::clEnqueueWriteBuffer(t.queue, transfer.memory, t.blocking, transfer.offset, transfer.bytes,
                                           transfer.host, t.wait_count, t.waits, t.event)
               : api::clEnqueueReadBuffer(t.queue, transfer.memory, t.blocking, transfer.offset, transfer.bytes,
                                          transfer.host, t.wait_count, t.waits, t.event);
}

CLEAT_SETUP inline void enqueue_direct(Command& command, const Transfer& transfer) {
    enqueue_with_room(command, transfer.label(), [&](const Ticket& t) {
        if (transfer.direction == Direction::to_device &&
            is_copied_early(t, command.state(), transfer.bytes, transfer.host))
            return write_in_order(t, command.state(), transfer.memory, transfer.offset, transfer.bytes, transfer.host);
        return call_driver(t, transfer);
    });
}

} // namespace cleat::inline CLEAT_ABI::detail
