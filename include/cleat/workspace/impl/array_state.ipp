#pragma once

#include <cleat/memory/detail/buffer/transfer.hpp>
#include <cleat/workspace/detail/array_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE ArrayState::ArrayState(const Queue& queue, std::size_t count, std::size_t element, void* data,
                                    std::shared_ptr<void> owner)
    : home{queue}, buffer{create_buffer(queue.context(), count, element, {})}, host{data}, element_{element},
      owner_{std::move(owner)} {}

CLEAT_INLINE ArrayState::~ArrayState() {
    try {
        if (!owner_)
            open(Access::read_write);
    } catch (const std::exception& error) {
        log(LogLevel::warn, {"an Array's borrowed memory is left out of date: ", error.what()});
    }
}

CLEAT_INLINE void ArrayState::fill_device() {
    if (buffer->bytes == 0)
        return;
    const Async on = home.async();
    Command command{on};
    enqueue_fill(command, region(), host);
    write_ = {Internals::shared_state(home), command.event()};
    stale_ = Side::neither;
}

CLEAT_INLINE void ArrayState::open(Access access) {
    const std::lock_guard lock{mutex_};
    if (stale_ == Side::host && can_read(access))
        download();
    if (can_write(access)) {
        if (upload_)
            static_cast<void>(outcome(std::exchange(upload_, {})));
        stale_ = Side::device;
    }
    ++(can_write(access) ? edits_ : views_);
}

CLEAT_INLINE const char* ArrayState::obstacle(const Queue& queue, bool writes) const {
    if (Internals::state(queue).raw_context != buffer->raw_context)
        return "the Array belongs to another context than the queue";
    if (edits_ != 0)
        return "an edit() of the Array is open: end its scope first";
    if (writes && views_ != 0)
        return "the Array may be written here, and a view() of it is open: end its scope first";
    return nullptr;
}

CLEAT_INLINE cl_int ArrayState::obstacle_code(const Queue& queue) const {
    return Internals::state(queue).raw_context != buffer->raw_context ? CL_INVALID_CONTEXT : CL_INVALID_OPERATION;
}

CLEAT_INLINE std::vector<Event> ArrayState::acquire(const Queue& queue, bool writes, bool async) {
    const std::lock_guard lock{mutex_};
    if (stale_ == Side::device)
        upload(queue, async);
    return hazards(queue, writes);
}

CLEAT_INLINE void ArrayState::record(const Queue& queue, Event event, bool writes) {
    const std::lock_guard lock{mutex_};
    Use use{Internals::shared_state(queue), std::move(event)};
    if (writes) {
        reads_.clear();
        write_ = std::move(use);
        stale_ = Side::host;
        return;
    }
    // Looking for finished readers only when the list is full keeps a long backlog cheap.
    const bool full = reads_.size() == reads_.capacity();
    std::erase_if(reads_, [&](const Use& old) { return old.precedes(queue) || (full && old.has_ended()); });
    reads_.push_back(std::move(use));
}

CLEAT_INLINE void ArrayState::record_unknown(const Queue& queue, bool writes) {
    std::unique_lock lock{mutex_};
    // Nothing may have waited for the uses that this one replaces.
    const std::vector<Event> earlier = hazards(queue, writes);
    lock.unlock();
    record(queue, earlier.empty() ? queue.marker() : queue.marker(queue.marker(), earlier), writes);
}

CLEAT_INLINE Region ArrayState::region() const { return {buffer, 0, buffer->bytes, element_}; }

CLEAT_INLINE cl_int ArrayState::outcome(const Event& event) {
    try {
        event.wait();
        return CL_SUCCESS;
    } catch (const Error& error) {
        return error.code();
    }
}

CLEAT_INLINE void ArrayState::finish_write() {
    const Event event = std::exchange(write_.event, {});
    const cl_int code = event ? outcome(event) : CL_SUCCESS;
    if (code == CL_SUCCESS || stale_ == Side::device)
        return;
    stale_ = Side::device;
    fail(code, {"a command that wrote this Array failed; the Array is back at what its host copy last held"});
}

CLEAT_INLINE std::vector<Event> ArrayState::hazards(const Queue& queue, bool writes) {
    std::vector<Event> events;
    if (write_.event && !write_.precedes(queue)) {
        if (write_.has_ended())
            finish_write();
        else
            events.push_back(write_.event);
    }
    if (writes)
        for (const Use& read : reads_)
            if (!read.precedes(queue) && !read.has_ended())
                events.push_back(read.event);
    return events;
}

CLEAT_INLINE void ArrayState::upload(const Queue& queue, bool async) {
    const Async on = queue.async();
    Command command = async ? Command{on} : Command{queue};
    for (Event& event : hazards(queue, true))
        command.wait_for(std::move(event));
    if (async && owner_)
        command.keep_alive(owner_);
    enqueue_write(command, region(), host);
    if (buffer->bytes != 0) {
        upload_ = async ? command.event() : Event{};
        write_ = {Internals::shared_state(queue), upload_};
        reads_.clear();
    }
    stale_ = Side::neither;
}

CLEAT_INLINE void ArrayState::download() {
    check_not_forked(process());
    finish_write();
    // The queue that wrote last is on the device that has the data.
    auto writer = write_.queue.lock();
    const Queue queue = writer ? Internals::wrap<Queue>(std::move(writer)) : home;
    Command command{queue};
    enqueue_read(command, region(), host);
    stale_ = Side::neither;
}

CLEAT_INLINE ArrayUse::~ArrayUse() {
    try {
        if (queue_)
            array_->record_unknown(queue_, writes_);
    } catch (const std::exception& error) {
        log(LogLevel::warn, {error.what()});
    }
}

CLEAT_INLINE void ArrayUse::end(Event event) { array_->record(std::exchange(queue_, {}), std::move(event), writes_); }

} // namespace cleat::inline CLEAT_ABI::detail
