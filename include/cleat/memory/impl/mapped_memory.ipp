#pragma once

#include <cleat/memory/detail/host/mapped_memory.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void* MappedMemory::data() const noexcept {
    if (!seen_.load(std::memory_order_relaxed))
        seen_.store(true, std::memory_order_relaxed);
    return data_;
}

CLEAT_INLINE void MappedMemory::unmap() {
    void* const data = std::exchange(data_, nullptr);
    if (!data)
        return;
    check_not_forked(process());
    const cl_int status = mapped_ ? status_of(Internals::state(mapped_)) : CL_COMPLETE;
    // Behind a user event, what was written would wait for it, and be lost if it failed.
    const Queue queue = status > CL_COMPLETE ? queue_ : unhindered(queue_);
    Command command{queue, Command::Chore{}};
    if (mapped_)
        command.wait_for(mapped_);
    enqueue_unmap(command, data);
    // A future that is dropped early was never written through, and must not block.
    if (!mapped_ || (status == CL_COMPLETE && seen_))
        command.settle();
}

CLEAT_INLINE MappedMemory::MappedMemory(const Command& command, std::size_t size, Access access)
    : bytes_{size}, queue_{command.queue()}, access_{access} {}

CLEAT_INLINE bool MappedMemory::opened(Command& command, void* data) {
    if (!command.will_run())
        return false;
    data_ = data;
    if (command.is_async())
        mapped_ = command.event();
    return true;
}

CLEAT_INLINE void MappedMemory::unmap_or_log() noexcept {
    try {
        unmap();
    } catch (const std::exception& error) {
        log(LogLevel::warn, {error.what()});
    }
}

CLEAT_INLINE MappedRegion::MappedRegion(Command& command, const Region& region, Access access)
    : MappedMemory{command, region.bytes, access}, buffer_{region.buffer}, offset_{region.start()} {
    check_use(command, *buffer_, "map a buffer", access);
    check_unmapped(region, "map a buffer");
    if (bytes_ == 0)
        return;
    void* data = nullptr;
    command.enqueue({"transfer", "map a buffer", bytes_, true}, [&](const Ticket& t) {
        cl_int code = CL_SUCCESS;
        data = api::clEnqueueMapBuffer(t.queue, region.memory(), t.blocking, flags(), region.offset, bytes_,
                                       t.wait_count, t.waits, t.event, &code);
        return code;
    });
    if (opened(command, data) && writable())
        buffer_->root().writable_mappings.add(offset_, bytes_);
}

CLEAT_INLINE MappedRegion::~MappedRegion() { unmap_or_log(); }

CLEAT_INLINE void MappedRegion::enqueue_unmap(Command& command, void* data) {
    if (writable())
        buffer_->root().writable_mappings.remove(offset_);
    command.enqueue({"transfer", "unmap a buffer", bytes_}, [&](const Ticket& t) {
        return api::clEnqueueUnmapMemObject(t.queue, buffer_->handle.get(), data, t.wait_count, t.waits, t.event);
    });
}

} // namespace cleat::inline CLEAT_ABI::detail
