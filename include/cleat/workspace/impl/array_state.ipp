// The beginning and the end of an array.
#pragma once

#include <cleat/memory/detail/buffer/transfer.hpp>
#include <cleat/memory/detail/check/buffer_check_state.hpp>
#include <cleat/memory/detail/out_of_memory.hpp>
#include <cleat/runtime/detail/spare_queue.hpp>
#include <cleat/workspace/detail/array_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Whether the device copy of an array with these options can be the host copy's own memory.
CLEAT_SETUP inline bool can_have_one_copy(const Context& context, const MemoryOptions& options) {
    bool shares = options.host_resident;
    for (const Device& device : context.devices())
        shares = shares && device.shares_host_memory();
    return shares;
}

CLEAT_INLINE ArrayState::ArrayState(const Queue& queue, const ArrayOrigin& origin, const MemoryOptions& options)
    : home{queue}, element_{origin.element}, has_one_copy_{can_have_one_copy(queue.context(), options)},
      host_{origin, allocation_bytes(queue.context(), origin.count, origin.element, options.flags), has_one_copy_} {
    constexpr std::size_t least_direct_upload = 1 << 20; // a smaller range is not worth a blocking call
    if (options.host_access != Access::read_write)
        fail(CL_INVALID_VALUE, {"cannot create an Array: its views need a host_access of read_write; use a Buffer"});
    if (has_one_copy_) {
        create_over_host_copy(origin, options);
        return;
    }
    take_buffer(create_buffer(queue.context(), origin.count, element_, options));
    const bool is_range = origin.kind == ArrayOrigin::Kind::range;
    if (is_range && buffer->bytes >= least_direct_upload && process().may_block()) {
        const Queue unblocked = unblocked_queue(queue);
        Command command{unblocked};
        check_use(command, *buffer, "upload an Array");
        enqueue_write(command, region(whole()), origin.data);
        return;
    }
    if (is_range)
        host_.assign(origin.data);
    add_span(on_host_, whole());
    if (origin.kind == ArrayOrigin::Kind::value)
        fill_device(origin.data);
    else
        add_span(edited_, whole());
}

CLEAT_INLINE void ArrayState::take_buffer(std::shared_ptr<BufferState> made) {
    buffer = std::move(made);
    if (buffer->check)
        buffer->check->races.turn_off();
}

CLEAT_INLINE void ArrayState::create_over_host_copy(const ArrayOrigin& origin, MemoryOptions options) {
    const Span all{0, origin.count * element_};
    for (MemoryRecovery recovery; !host_.allocate();)
        recovery.make_room(home.context(), CL_OUT_OF_HOST_MEMORY, all.size(), "cannot allocate an Array");
    if (origin.kind == ArrayOrigin::Kind::range || origin.kind == ArrayOrigin::Kind::vector)
        host_.assign(origin.data);
    options.host_resident = false;
    take_buffer(
        create_buffer(home.context(), origin.count, element_, options, CL_MEM_USE_HOST_PTR, host_.for_reading(all)));
    buffer->options.host_resident = true;
    buffer->owner = host_.owner();
    add_span(on_host_, all);
}

CLEAT_INLINE void ArrayState::fill_device(const void* value) {
    if (buffer->bytes == 0)
        return;
    const Async on = home.async();
    Command command{on};
    check_use(command, *buffer, "fill an Array");
    enqueue_fill(command, region(whole()), value);
    add_write({Internals::shared_state(home), command.event(), !command.will_run(), {whole()}});
}

CLEAT_INLINE ArrayState::~ArrayState() {
    try {
        if (host_.is_borrowed())
            update_borrowed_memory();
        else if (has_one_copy_ && !process().forked)
            leave_memory_to_commands();
    } catch (const std::exception& error) {
        log(LogLevel::warn,
            {host_.is_borrowed() ? "an Array's borrowed memory is left out of date: " : "", error.what()});
    }
}

CLEAT_INLINE void ArrayState::update_borrowed_memory() {
    if (!is_safe_to_edit())
        fail(CL_INVALID_OPERATION,
             {"it ended inside a callback, or a command that uses it is behind a UserEvent or a Semaphore"});
    try {
        open(Access::read_write, whole());
    } catch (const Error& error) { // after a cancelled command, the earlier results can still be fetched
        log(LogLevel::warn, {error.what()});
        open(Access::read_write, whole());
    }
}

CLEAT_INLINE void ArrayState::leave_memory_to_commands() {
    for (const std::list<Use>* uses : {&writes_, &reads_}) {
        for (const Use& use : *uses) {
            const auto queue = use.queue.lock();
            RetainedObjects& retained = queue ? queue->retained : orphaned_handles();
            retained.add({{Internals::shared_state(use.event), host_.owner()}});
            retained.release_finished(queue && !queue->options.out_of_order);
        }
    }
}

CLEAT_INLINE Span ArrayState::part(std::size_t offset, std::size_t count) const {
    if (const std::size_t size = buffer->bytes / element_; !fits(offset, count, size))
        fail(CL_INVALID_VALUE,
             {"a view of ", count, " elements at offset ", offset, " ends at ", saturating_add(offset, count),
              ", past the ", size, " elements of the Array", quoted_name(buffer->record.get())});
    return {offset * element_, (offset + count) * element_};
}

CLEAT_INLINE Region ArrayState::region(Span part) const { return {buffer, part.begin, part.size(), element_}; }

CLEAT_INLINE void ArrayState::wait_for_transfer(std::unique_lock<Mutex>& lock) {
    ContextMemory& memory = *Internals::state(buffer->context).memory;
    while (is_transferring_) {
        // Two handlers may each want the other's array. At least the second to ask finds both threads in a handler.
        if (transferring_thread_ == current_thread() || (NoBlockingRecovery::is_on(current_thread(), memory) &&
                                                         NoBlockingRecovery::is_on(transferring_thread_, memory)))
            fail(CL_INVALID_OPERATION, {"the handler of on_out_of_memory cannot use the Array",
                                        quoted_name(buffer->record.get()), " while a call wants memory for it"});
        transferred_.wait(lock);
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
