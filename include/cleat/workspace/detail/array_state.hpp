/// \file
/// Which side of an `Array` is stale, and which commands its next use must follow.
#pragma once

#include <cleat/memory/detail/buffer/buffer_state.hpp>
#include <cleat/memory/detail/flags.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The two copies of an array, whatever its element type. Its lock lets many threads read at once.
class ArrayState {
public:
    const Queue home;
    const std::shared_ptr<BufferState> buffer;
    void* const host;

    /// `owner` is null over borrowed memory. The device copy starts stale.
    ArrayState(const Queue& queue, std::size_t count, std::size_t element, void* data, std::shared_ptr<void> owner);
    ArrayState(const ArrayState&) = delete;
    ArrayState& operator=(const ArrayState&) = delete;

    ~ArrayState();

    /// Brings the device copy in line with a host copy whose elements are all the same, with no upload.
    void fill_device();

    /// Starts a scope over the host copy. Blocks until that is current, and for an edit, no longer being uploaded.
    void open(Access access);

    void close(Access access) noexcept { --(can_write(access) ? edits_ : views_); }

    /// Why commands of this queue cannot use the device copy now; null when they can.
    [[nodiscard]] const char* obstacle(const Queue& queue, bool writes) const;

    [[nodiscard]] cl_int obstacle_code(const Queue& queue) const;

    /// Makes the device copy current, and returns the events that a command of this queue must wait for.
    [[nodiscard]] std::vector<Event> acquire(const Queue& queue, bool writes, bool async);

    /// Notes a command that used the device copy after `acquire`.
    void record(const Queue& queue, Event event, bool writes);

    /// Notes that the queue's commands so far may have used the device copy, whether or not they did.
    void record_unknown(const Queue& queue, bool writes);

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

    [[nodiscard]] Region region() const;

    /// Blocks, and returns the command's code.
    static cl_int outcome(const Event& event);

    /// Blocks. A failure is reported once, and the host copy then counts as the current one.
    void finish_write();

    /// Ended commands are dropped here, as waiting for one flushes its queue, and inherits its failure.
    std::vector<Event> hazards(const Queue& queue, bool writes);

    void upload(const Queue& queue, bool async);
    void download();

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

    ~ArrayUse();

    [[nodiscard]] cl_mem memory() const noexcept { return array_->buffer->handle.get(); }

    void end(Event event);

private:
    ArrayState* array_;
    Queue queue_; ///< Empty once the use is recorded.
    bool writes_;
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/workspace/impl/array_state.ipp>
#endif
