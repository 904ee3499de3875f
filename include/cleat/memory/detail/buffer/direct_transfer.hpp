/// \file
/// The driver's own read and write of a run of bytes.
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
    bool continues = false; ///< It is a later part of another.

    /// At most `most` bytes from `first`.
    [[nodiscard]] Transfer part(std::size_t first, std::size_t most) const noexcept {
        return {direction,      memory,
                offset + first, std::min<std::size_t>(most, bytes - first),
                host + first,   continues || first != 0};
    }
};

CLEAT_SETUP inline void enqueue_direct(Command& command, const Transfer& transfer) {
    const bool writes = transfer.direction == Direction::to_device;
    // The plain form finishes the queue after a write, so a blocking call might only add a second wait.
    const bool small_write = writes && transfer.bytes <= 64 << 10 && command.state().quirks.copies_small_writes;
    command.enqueue(
        {"transfer", writes ? "write a buffer" : "read a buffer", transfer.bytes, true, transfer.continues},
        [&](const auto& t) {
            return writes ? api::clEnqueueWriteBuffer(t.queue, transfer.memory, small_write ? CL_FALSE : t.blocking,
                                                      transfer.offset, transfer.bytes, transfer.host, t.wait_count,
                                                      t.waits, t.event)
                          : api::clEnqueueReadBuffer(t.queue, transfer.memory, t.blocking, transfer.offset,
                                                     transfer.bytes, transfer.host, t.wait_count, t.waits, t.event);
        });
    writes ? command.settle() : command.state().timeline.waited();
}

} // namespace cleat::inline CLEAT_ABI::detail
