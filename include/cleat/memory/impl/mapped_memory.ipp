#pragma once

#include <cleat/memory/detail/host/mapped_memory.hpp>
#include <cleat/memory/detail/out_of_memory.hpp>
#include <cleat/runtime/detail/spare_queue.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void* MappedMemory::data() const noexcept {
    if (!accessed_.load(std::memory_order_relaxed))
        accessed_.store(true, std::memory_order_relaxed);
    return data_;
}

CLEAT_INLINE void MappedMemory::unmap() {
    void* const data = std::exchange(data_, nullptr);
    if (!data)
        return;
    check_not_forked(process());
    const cl_int status = mapped_ ? status_of(Internals::state(mapped_)) : CL_COMPLETE;
    // If the unmap depended on a pending user event, the host's writes would wait for that event, and be lost if the
    // event failed.
    const Queue queue = status > CL_COMPLETE ? queue_ : unblocked_queue(queue_);
    Command command{queue, CommandForm::internal};
    if (mapped_)
        command.wait_for(mapped_);
    // If a `Future` is destroyed before its mapping was accessed, nothing was written, and the unmap must not block.
    const bool was_used = !mapped_ || (status == CL_COMPLETE && accessed_);
    enqueue_unmap_(*this, command, data, was_used && !process().inside_callback() ? Wait::for_device : Wait::none);
}

CLEAT_INLINE MappedMemory::MappedMemory(const Command& command, std::size_t size, Access access,
                                        EnqueueUnmap unmap_call)
    : bytes_{size}, enqueue_unmap_{unmap_call}, queue_{command.queue()}, access_{access} {}

CLEAT_INLINE void MappedMemory::enqueue_map(Command& command, std::string_view action, MemoryRecord* memory,
                                            void* const& data, DriverCall call) {
    try {
        enqueue_with_room(command, {CommandKind::transfer, action, bytes_, Wait::for_host, false, memory}, call);
    } catch (const Error&) {
        if (!command.last_piece() || command.last_piece()->failure == CL_SUCCESS)
            data_ = data;
        unmap_or_log();
        throw;
    }
}

CLEAT_INLINE bool MappedMemory::record_map(Command& command, void* data) {
    if (!command.will_run())
        return false;
    data_ = data;
    if (command.is_async())
        mapped_ = command.event();
    is_recorded_ = true;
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
    : MappedMemory{command, region.bytes, access, unmap_as<MappedRegion>}, buffer_{region.buffer}, offset_{
                                                                                                       region.start()} {
    check_use(command, *buffer_, "map a buffer", access);
    check_unmapped(region, "map a buffer");
    if (bytes_ == 0)
        return;
    note_transfer(command, region, access, "map a buffer");
    void* data = nullptr;
    enqueue_map(command, "map a buffer", region.record(), data, [&](const Ticket& t) {
        cl_int code = CL_SUCCESS;
        data = api::clEnqueueMapBuffer(t.queue, region.memory(), t.blocking, flags(), region.offset, bytes_,
                                       t.wait_count, t.waits, t.event, &code);
        return code;
    });
    if (record_map(command, data) && writable())
        buffer_->root().writable_mappings.add(offset_, bytes_);
}

CLEAT_INLINE void MappedRegion::enqueue_unmap(Command& command, void* data, Wait wait) {
    if (is_recorded_ && writable())
        buffer_->root().writable_mappings.remove(offset_);
    const Label label{CommandKind::transfer, "unmap a buffer", bytes_, wait, false, buffer_->record.get()};
    command.enqueue(label, [&](const Ticket& t) {
        return api::clEnqueueUnmapMemObject(t.queue, buffer_->handle.get(), data, t.wait_count, t.waits, t.event);
    });
}

} // namespace cleat::inline CLEAT_ABI::detail
