#pragma once

#include <cleat/core/detail/os/pages.hpp>
#include <cleat/memory/detail/buffer/staged_transfer.hpp>
#include <cleat/memory/detail/buffer/transfer.hpp>

#include <algorithm>
#include <bit>

namespace cleat::inline CLEAT_ABI::detail {

/// Whether a transfer takes long enough to sleep through, and needs nothing of the processor.
inline bool may_sleep_through(const QueueState& queue, const Transfer& transfer) {
    return transfer.bytes >= 64 << 20 && queue.progress && queue.progress->sleeper &&
           queue.context.slot<PinnedBlocks>().holds(transfer.host);
}

/// The queue waits for a staged transfer, which therefore cannot make room for its buffer. So the buffer must be on the
/// device first. Returns false if that cannot be brought about without losing data.
CLEAT_SETUP inline bool allocate_for_staging(Command& command, const Transfer& transfer, const Region& region) {
    const MemoryRecord& memory = region.record()->root();
    const ExclusiveScope scope{command.state()};
    if (memory.is_used)
        return true;
    if (transfer.direction == Direction::to_host || memory.is_exposed || fill_is_cut_short(command, region.start() + 1))
        return false;
    enqueue_first_use(command, region, transfer.label().name);
    return true;
}

inline void enqueue_transfer(Command& command, Direction direction, const Region& region, void* host) {
    const Transfer transfer{direction, region.memory(),      region.offset, region.bytes, static_cast<char*>(host),
                            false,     region.buffer->record};
    note_transfer(command, region, direction == Direction::to_host ? Access::read_only : Access::write_only,
                  transfer.label().name);
    if (may_sleep_through(command.state(), transfer))
        command.need_event(); // the driver's blocking call would spin
    const bool staged = may_stage(command, *region.buffer, region.bytes) &&
                        !command.state().context.slot<PinnedBlocks>().holds(host) &&
                        allocate_for_staging(command, transfer, region) &&
                        (command.is_async() ? try_stage_on_thread : try_stage_here)(command, transfer);
    if (region.bytes != 0 && !staged)
        enqueue_direct(command, transfer);
}

CLEAT_INLINE void prepare_host_memory(void* first, std::size_t bytes) { fault_in(first, bytes); }

CLEAT_INLINE void enqueue_write(Command& command, const Region& to, const void* host) {
    enqueue_transfer(command, Direction::to_device, to, const_cast<void*>(host));
}

CLEAT_INLINE void enqueue_read(Command& command, const Region& from, void* host) {
    enqueue_transfer(command, Direction::to_host, from, host);
}

CLEAT_INLINE void enqueue_copy(Command& command, const Region& from, const Region& to) {
    if (from.bytes == 0)
        return;
    if (from.overlaps(to))
        fail(CL_MEM_COPY_OVERLAP,
             {"cannot copy ", from.count(), " elements from offset ", from.start() / from.element, " to offset ",
              to.start() / to.element, " of one buffer", quoted_name(from.record()), ": the two overlap"});
    note_transfer(command, from, Access::read_only, "copy a buffer");
    note_transfer(command, to, Access::write_only, "copy to a buffer");
    const Label label{CommandKind::transfer, "copy a buffer", from.bytes, Wait::none, false,
                      from.record(),         to.record()};
    enqueue_with_room(command, label, [&](const Ticket& t) {
        return api::clEnqueueCopyBuffer(t.queue, from.memory(), to.memory(), from.offset, to.offset, from.bytes,
                                        t.wait_count, t.waits, t.event);
    });
}

CLEAT_INLINE std::size_t fill_period(const unsigned char* value, std::size_t size) {
    for (std::size_t period = 1; period <= 128 && size % period == 0; period *= 2)
        if (std::memcmp(value, value + period, size - period) == 0)
            return period;
    return 0;
}

CLEAT_INLINE bool fill_is_cut_short(const Command& command, std::size_t end) {
    return end > INT32_MAX && command.state().quirks.fill_has_32_bits;
}

CLEAT_INLINE void prepare_fill(Command& command) {
    if (command.state().quirks.fill_needs_event)
        command.need_event();
}

CLEAT_INLINE void enqueue_first_use(Command& command, const Region& unused, std::string_view action) {
    constexpr char zero = 0;
    prepare_fill(command);
    const Label label{CommandKind::link, action, unused.bytes, Wait::none, false, unused.record()};
    enqueue_with_room(command, label, [&](const Ticket& t) {
        return api::clEnqueueFillBuffer(t.queue, unused.memory(), &zero, 1, unused.offset, 1, t.wait_count, t.waits,
                                        t.event);
    });
}

CLEAT_INLINE void enqueue_fill(Command& command, const Region& to, const void* value) {
    const auto* const pattern = static_cast<const unsigned char*>(value);
    const auto fill = [&](std::size_t at, std::size_t period, std::size_t bytes) {
        const Label label{CommandKind::transfer, "fill a buffer", bytes, Wait::none, false, to.record()};
        enqueue_with_room(command, label, [&](const Ticket& t) {
            return api::clEnqueueFillBuffer(t.queue, to.memory(), pattern + at, period, to.offset + at, bytes,
                                            t.wait_count, t.waits, t.event);
        });
    };
    if (to.bytes == 0)
        return;
    note_transfer(command, to, Access::write_only, "fill a buffer");
    const ExclusiveScope scope{command.state()};
    prepare_fill(command);
    if (fill_is_cut_short(command, to.offset + to.bytes)) {
        const auto tile = create_unchecked_buffer(
            to.buffer->context, std::min<std::size_t>(to.count(), (32 << 20) / to.element + 1), to.element);
        enqueue_fill(command, {tile, 0, tile->bytes, to.element}, value);
        for (std::size_t done = 0; done < to.bytes; done += tile->bytes) {
            const std::size_t bytes = std::min<std::size_t>(tile->bytes, to.bytes - done);
            enqueue_copy(command, {tile, 0, bytes, to.element}, {to.buffer, to.offset + done, bytes, to.element});
        }
        return;
    }
    if (std::has_single_bit(to.element) && to.element <= 128)
        return fill(0, to.element, to.bytes);
    if (const std::size_t period = fill_period(pattern, to.element))
        return fill(0, period, to.bytes);
    // Drivers take only patterns of 1, 2, 4 ... 128 bytes. So set one element in such parts, then keep doubling.
    const std::size_t part = std::size_t{1} << std::countr_zero(to.element | 128);
    for (std::size_t at = 0; at < to.element; at += part)
        fill(at, part, part);
    for (std::size_t done = to.element; done < to.bytes; done *= 2) {
        const std::size_t bytes = std::min<std::size_t>(done, to.bytes - done);
        enqueue_copy(command, {to.buffer, to.offset, bytes, to.element},
                     {to.buffer, to.offset + done, bytes, to.element});
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
