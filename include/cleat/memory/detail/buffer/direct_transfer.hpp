/// \file
/// The driver's own read and write of a range of bytes.
#pragma once

#include <cleat/runtime/detail/command.hpp>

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

    [[nodiscard]] Label label() const noexcept {
        return {CommandKind::transfer, direction == Direction::to_device ? "write a buffer" : "read a buffer", bytes,
                true, continues};
    }

    /// Returns the part that starts at byte `first`, and has at most `most` bytes.
    [[nodiscard]] Transfer part(std::size_t first, std::size_t most) const noexcept {
        return {direction,      memory,
                offset + first, std::min<std::size_t>(most, bytes - first),
                host + first,   continues || first != 0};
    }
};

/// Whether the driver would read the host memory of such a write before the commands ahead of it have ended.
inline bool is_copied_early(const Command& command, std::size_t bytes) noexcept {
    return bytes <= 64 << 10 && command.state().quirks.copies_small_writes;
}

/// Writes `label.amount` bytes in one of the two forms that such a driver runs in their turn.
CLEAT_SETUP inline void enqueue_small_write(Command& command, const Label& label, cl_mem to, std::size_t offset,
                                            const char* host) {
    if (label.amount % 2 == 0) {
        const std::size_t origin[] = {offset, 0, 0}, zero[3]{}, two_rows[] = {label.amount / 2, 2, 1};
        return command.enqueue(label, [&](const Ticket& t) {
            return api::clEnqueueWriteBufferRect(t.queue, to, CL_FALSE, origin, zero, two_rows, 0, 0, 0, 0, host,
                                                 t.wait_count, t.waits, t.event);
        });
    }
    const Handle<cl_mem> from =
        create("write a buffer", api::clCreateBuffer, command.state().raw_context,
               cl_mem_flags{CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR}, label.amount, const_cast<char*>(host));
    command.enqueue(label, [&](const Ticket& t) {
        return api::clEnqueueCopyBuffer(t.queue, from.get(), to, 0, offset, label.amount, t.wait_count, t.waits,
                                        t.event);
    });
}

inline cl_int call_driver(const Ticket& t, const Transfer& transfer, cl_bool blocking = CL_FALSE) {
    return transfer.direction == Direction::to_device
               ? api::clEnqueueWriteBuffer(t.queue, transfer.memory, blocking, transfer.offset, transfer.bytes,
                                           transfer.host, t.wait_count, t.waits, t.event)
               : api::clEnqueueReadBuffer(t.queue, transfer.memory, blocking, transfer.offset, transfer.bytes,
                                          transfer.host, t.wait_count, t.waits, t.event);
}

CLEAT_SETUP inline void enqueue_direct(Command& command, const Transfer& transfer) {
    if (transfer.direction == Direction::to_device && is_copied_early(command, transfer.bytes))
        return enqueue_small_write(command, transfer.label(), transfer.memory, transfer.offset, transfer.host);
    command.enqueue(transfer.label(), [&](const Ticket& t) { return call_driver(t, transfer); });
}

} // namespace cleat::inline CLEAT_ABI::detail
