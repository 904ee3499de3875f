/// \file
/// Which side of an `Array` is stale, and which commands its next use must follow.
#pragma once

#include <cleat/memory/transfer.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The two copies of an array, whatever its element type. Its lock lets many threads read at once.
class ArrayState {
public:
    const Queue home;
    const std::shared_ptr<BufferState> buffer;
    void* const host;

    /// `owner` is null over borrowed memory. The device copy starts stale.
    ArrayState(const Queue& queue, std::size_t count, std::size_t element, void* data, std::shared_ptr<void> owner)
        : home{queue}, buffer{create_buffer(queue.context(), count, element, {})}, host{data}, element_{element},
          owner_{std::move(owner)} {}
    ArrayState(const ArrayState&) = delete;
    ArrayState& operator=(const ArrayState&) = delete;

    ~ArrayState() {
        try {
            if (!owner_)
                open(Access::read_write);
        } catch (const std::exception& error) {
            log(LogLevel::warn, {"an Array's borrowed memory is left out of date: ", error.what()});
        }
    }

    /// Brings the device copy in line with a host copy whose elements are all the same, with no upload.
    void fill_device() {
        if (buffer->bytes == 0)
            return;
        const Async on = home.async();
        Command command{on};
        enqueue_fill(command, region(), host);
        write_ = {Internals::shared_state(home), command.event()};
        stale_ = Side::neither;
    }

    /// Starts a scope over the host copy. Blocks until that is current, and for an edit, no longer being uploaded.
    void open(Access access) {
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

    void close(Access access) noexcept { --(can_write(access) ? edits_ : views_); }

    /// Why commands of this queue cannot use the device copy now; null when they can.
    [[nodiscard]] const char* obstacle(const Queue& queue, bool writes) const {
        if (Internals::state(queue).raw_context != buffer->raw_context)
            return "the Array belongs to another context than the queue";
        if (edits_ != 0)
            return "an edit() of the Array is open: end its scope first";
        if (writes && views_ != 0)
            return "the Array may be written here, and a view() of it is open: end its scope first";
        return nullptr;
    }

    [[nodiscard]] cl_int obstacle_code(const Queue& queue) const {
        return Internals::state(queue).raw_context != buffer->raw_context ? CL_INVALID_CONTEXT : CL_INVALID_OPERATION;
    }

    /// Makes the device copy current, and returns the events that a command of this queue must wait for.
    [[nodiscard]] std::vector<Event> acquire(const Queue& queue, bool writes, bool async) {
        const std::lock_guard lock{mutex_};
        if (stale_ == Side::device)
            upload(queue, async);
        return hazards(queue, writes);
    }

    /// Notes a command that used the device copy after `acquire`.
    void record(const Queue& queue, Event event, bool writes) {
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

    /// Notes that the queue's commands so far may have used the device copy, whether or not they did.
    void record_unknown(const Queue& queue, bool writes) {
        std::unique_lock lock{mutex_};
        // Nothing may have waited for the uses that this one replaces.
        const std::vector<Event> earlier = hazards(queue, writes);
        lock.unlock();
        record(queue, earlier.empty() ? queue.marker() : queue.marker(queue.marker(), earlier), writes);
    }

private:
    enum class Side { neither, host, device };

    struct Use {
        std::weak_ptr<QueueState> queue{};
        Event event{};

        /// Whether this queue's order already puts its next command after the event.
        [[nodiscard]] bool precedes(const Queue& next) const {
            return !next.options().out_of_order && queue.lock() == Internals::shared_state(next);
        }
        [[nodiscard]] bool has_ended() const { return event.info<CL_EVENT_COMMAND_EXECUTION_STATUS>() <= CL_COMPLETE; }
    };

    [[nodiscard]] Region region() const { return {buffer, 0, buffer->bytes, element_}; }

    /// Blocks, and returns the command's code.
    static cl_int outcome(const Event& event) {
        try {
            event.wait();
            return CL_SUCCESS;
        } catch (const Error& error) {
            return error.code();
        }
    }

    /// Blocks. A failure is reported once, and the host copy then counts as the current one.
    void finish_write() {
        const Event event = std::exchange(write_.event, {});
        const cl_int code = event ? outcome(event) : CL_SUCCESS;
        if (code == CL_SUCCESS || stale_ == Side::device)
            return;
        stale_ = Side::device;
        fail(code, {"a command that wrote this Array failed; the Array is back at what its host copy last held"});
    }

    /// Ended commands are dropped here, as waiting for one flushes its queue, and inherits its failure.
    std::vector<Event> hazards(const Queue& queue, bool writes) {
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

    void upload(const Queue& queue, bool async) {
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

    void download() {
        finish_write();
        // The queue that wrote last is on the device that has the data.
        auto writer = write_.queue.lock();
        const Queue queue = writer ? Internals::wrap<Queue>(std::move(writer)) : home;
        Command command{queue};
        enqueue_read(command, region(), host);
        stale_ = Side::neither;
    }

    std::size_t element_;
    std::shared_ptr<void> owner_;
    std::mutex mutex_;
    Side stale_ = Side::device;
    std::atomic<int> views_{0};
    std::atomic<int> edits_{0};
    Use write_;              ///< The last command that wrote the device copy.
    std::vector<Use> reads_; ///< Those that have read it since.
    Event upload_;           ///< May still be reading the host copy.
};

/// One use of the device copy. If it ends with no event, as when a launch throws, some of its commands may still have
/// been enqueued, so a marker stands for them.
class ArrayUse {
public:
    ArrayUse(ArrayState& array, Queue queue, bool writes) noexcept
        : array_{&array}, queue_{std::move(queue)}, writes_{writes} {}
    ArrayUse(ArrayUse&&) noexcept = default;
    ArrayUse& operator=(ArrayUse&&) = delete;

    ~ArrayUse() {
        try {
            if (queue_)
                array_->record_unknown(queue_, writes_);
        } catch (const std::exception& error) {
            log(LogLevel::warn, {error.what()});
        }
    }

    [[nodiscard]] cl_mem memory() const noexcept { return array_->buffer->handle.get(); }

    void end(Event event) { array_->record(std::exchange(queue_, {}), std::move(event), writes_); }

private:
    ArrayState* array_;
    Queue queue_; ///< Empty once the use is recorded.
    bool writes_;
};

} // namespace cleat::inline CLEAT_ABI::detail
