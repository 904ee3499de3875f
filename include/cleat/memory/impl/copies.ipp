#pragma once

#include <cleat/memory/detail/buffer/copies.hpp>
#include <cleat/memory/detail/flags.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::shared_ptr<BufferState> enqueue_clone(Command& command, const Region& from, std::size_t count) {
    check_source(command, *from.buffer, "clone a buffer");
    check_unmapped(from, "clone a buffer");
    auto made = create_buffer(from.buffer->context, count, from.element, from.buffer->options);
    check_use(command, *made, "clone a buffer");
    const std::size_t bytes = (std::min)(from.bytes, made->bytes);
    enqueue_copy(command, {from.buffer, from.offset, bytes, from.element}, {made, 0, bytes, from.element});
    return made;
}

/// Copies in pieces, so that the host needs little memory. If `host_access` forbids a transfer, the data passes through
/// an intermediate buffer.
CLEAT_SETUP inline void copy_through_host(Command& reading, const Region& from, Command& writing, const Region& to) {
    std::string host((std::min)(from.bytes, std::size_t{32} << 20), '\0');
    const auto intermediate = [&](const Region& side, bool allowed) {
        return allowed ? nullptr : create_buffer(side.buffer->context, host.size(), 1, {});
    };
    const auto outbound = intermediate(from, can_read(from.buffer->options.host_access));
    const auto inbound = intermediate(to, can_write(to.buffer->options.host_access));
    for (std::size_t done = 0; done < from.bytes; done += host.size()) {
        const std::size_t bytes = (std::min)(host.size(), from.bytes - done);
        const Region source{from.buffer, from.offset + done, bytes, 1}, target{to.buffer, to.offset + done, bytes, 1};
        if (outbound)
            enqueue_copy(reading, source, {outbound, 0, bytes, 1});
        enqueue_read(reading, outbound ? Region{outbound, 0, bytes, 1} : source, host.data());
        enqueue_write(writing, inbound ? Region{inbound, 0, bytes, 1} : target, host.data());
        if (inbound)
            enqueue_copy(writing, {inbound, 0, bytes, 1}, target);
    }
}

CLEAT_INLINE void copy_between(const Queue& queue, const Region& from, const Queue& other_queue, const Region& to) {
    Command reading{queue}, writing{other_queue};
    check_source(reading, *from.buffer, "copy a buffer");
    check_use(writing, *to.buffer, "copy to a buffer");
    check_unmapped(from, "copy a buffer");
    check_unmapped(to, "copy to a buffer");
    check_same_size("copy a buffer", from, "the destination", to.count());
    if (unusable_on(writing.state(), *from.buffer)) {
        copy_through_host(reading, from, writing, to);
    } else {
        queue.finish();
        enqueue_copy(writing, from, to);
    }
    other_queue.finish();
}

} // namespace cleat::inline CLEAT_ABI::detail
