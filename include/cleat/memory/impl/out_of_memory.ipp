#pragma once

#include <cleat/memory/detail/first_uses.hpp>
#include <cleat/memory/detail/out_of_memory.hpp>
#include <cleat/runtime/detail/suspended_scope.hpp>

#include <thread>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns a copy of one of the context's lists, so that its objects can be used with no lock held.
CLEAT_SETUP inline std::list<WeakEntry> copy_of(ContextMemory& memory, const std::list<WeakEntry>& list) {
    const std::lock_guard lock{memory.mutex};
    return list;
}

/// Returns whether anything was released.
CLEAT_SETUP inline bool free_idle_memory(ContextMemory& memory) {
    bool freed = false;
    for (const WeakEntry& entry : copy_of(memory, memory.idle))
        if (const std::shared_ptr<void> holder = entry.object.lock())
            freed = static_cast<IdleMemory*>(holder.get())->free_idle() || freed;
    return freed;
}

/// The device gets released memory back only when the commands that use it are done. Another API usually signals a
/// semaphore within a frame, but may be waiting for this thread. So the queues that are held back get only `patience`.
CLEAT_SETUP inline void finish_queues(ContextMemory& memory, std::chrono::milliseconds patience = {}) {
    for (const WeakEntry& entry : copy_of(memory, memory.queues)) {
        const std::shared_ptr<void> alive = entry.object.lock();
        auto* const queue = static_cast<QueueState*>(alive.get());
        if (!queue)
            continue;
        for (; patience.count() != 0 && queue->user_events->has_semaphores() && queue->is_held_back(); --patience) {
            queue->flush();
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
        if (!queue->may_finish())
            continue;
        if (const cl_int code = queue->finish(); code != CL_SUCCESS)
            queue->errors.keep_driver_failure(code);
        queue->collect_finished();
    }
}

/// Returns the queue whose `ExclusiveScope` this thread is in, or null. The order of the locks allows only one.
CLEAT_SETUP inline QueueState* locked_queue(ContextMemory& memory) {
    for (const WeakEntry& entry : copy_of(memory, memory.queues)) {
        const std::shared_ptr<void> alive = entry.object.lock();
        if (auto* const queue = static_cast<QueueState*>(alive.get()); queue && SuspendedScope::is_open(*queue))
            return queue;
    }
    return nullptr;
}

/// Returns whether the user's handler asks for another attempt.
CLEAT_SETUP inline bool call_handler(ContextMemory& memory, std::size_t wanted) {
    MemoryHandler handler;
    {
        const std::lock_guard lock{memory.mutex};
        handler = memory.handler;
    }
    const NoBlockingRecovery no_recursion{memory};
    return handler.call && handler.call(handler.function.get(), wanted);
}

CLEAT_INLINE void MemoryRecovery::make_room(const Context& context, cl_int code, std::size_t wanted,
                                            std::string_view failure) {
    constexpr int most_futile_calls = 100; // a handler may release memory that cleat does not count
    ContextMemory& memory = *Internals::state(context).memory;
    if (!process().may_block() || NoBlockingRecovery::is_on(current_thread(), memory)) {
        if (!free_idle_memory(memory))
            fail_no_room(context, code, wanted, failure);
        return;
    }
    log(LogLevel::info, {failure, ": out of memory, so cleat tries to make room for ", wanted, " bytes"});
    const SuspendedScope unlocked{locked_queue(memory)};
    const std::size_t held = memory.total;
    if (has_waited_ && (futile_calls_ == most_futile_calls || !call_handler(memory, wanted)))
        fail_no_room(context, code, wanted, failure);
    finish_queues(memory, std::chrono::milliseconds{has_waited_ ? 0 : 100});
    if (free_idle_memory(memory)) // second, as a finished command may return a block to its pool
        finish_queues(memory);
    futile_calls_ = has_waited_ && memory.total >= held ? futile_calls_ + 1 : 0;
    if (release_postponed(process()) && has_waited_) // nothing more that it evicts would make room
        futile_calls_ = most_futile_calls;
    has_waited_ = true;
}

CLEAT_INLINE void fail_no_room(const Context& context, cl_int code, std::size_t wanted, std::string_view failure) {
    ContextMemory& memory = *Internals::state(context).memory;
    std::string message = text({failure, ": out of memory: "});
    if (release_postponed(process()))
        message += "destroyed objects keep their memory until a semaphore is signalled; ";
    if (wanted != 0)
        append(message, {wanted, " bytes were wanted, and "});
    const std::lock_guard lock{memory.mutex};
    append(message, {"the context holds ", memory.total.load(), " bytes"});
    const MemoryRecord* largest[5]{};
    for (const MemoryRecord* record = memory.records; record; record = record->next) {
        const MemoryRecord* unplaced = record;
        for (const MemoryRecord*& place : largest)
            if (unplaced && (!place || unplaced->bytes > place->bytes))
                std::swap(place, unplaced);
    }
    for (const MemoryRecord* record : largest) {
        if (!record)
            break;
        const std::string name = quoted_name(record, "");
        append(message, {record == largest[0] ? "; the largest: " : ", ",
                         name.empty() ? Piece{record->kind.load()} : Piece{name}, " (", record->bytes, " bytes)"});
    }
    throw Error{code, message};
}

CLEAT_INLINE cl_int try_enqueue_with_room(Command& command, const Label& label, DriverCall call) {
    for (MemoryRecovery recovery;;) {
        FirstUses first_uses;
        for (MemoryRecord* const memory : {label.memory, label.destination})
            if (memory)
                first_uses.add(*memory);
        const cl_int code = command.try_enqueue(label, call);
        if (code == CL_SUCCESS && command.will_run())
            return code;
        // A blocking call that allocates nothing reports an earlier command's failure, which a new attempt would hide.
        const bool is_own_failure = !first_uses.is_empty() || label.wait == Wait::none || command.is_async();
        const std::size_t wanted = first_uses.take_back();
        if (code != CL_MEM_OBJECT_ALLOCATION_FAILURE)
            return code;
        const std::string failure = text({"cannot ", label.title()});
        if (!is_own_failure)
            fail_no_room(command.state().context, code, wanted, failure);
        recovery.make_room(command.state().context, code, wanted, failure);
    }
}

CLEAT_INLINE void enqueue_with_room(Command& command, const Label& label, DriverCall call) {
    if (const cl_int code = try_enqueue_with_room(command, label, call); code != CL_SUCCESS)
        fail(code, {"cannot ", label.title(), " (", label.amount, " bytes)"});
}

} // namespace cleat::inline CLEAT_ABI::detail
