/// \file
/// Which side of an `Array` is stale, and which commands its next use must follow.
#pragma once

#include <cleat/memory/detail/buffer/buffer_state.hpp>
#include <cleat/memory/detail/flags.hpp>
#include <cleat/workspace/detail/spans.hpp>

#include <list>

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

    [[nodiscard]] std::size_t element() const noexcept { return element_; }
    [[nodiscard]] Span whole() const noexcept { return {0, buffer->bytes}; }
    /// Throws past the end.
    [[nodiscard]] Span part(std::size_t offset, std::size_t count) const;

    /// Starts a scope over a part of the host copy. Blocks until that is current, and for an edit, no longer being
    /// uploaded.
    void open(Access access, Span part);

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
        bool copies_host = false; ///< It brings the device copy in line with the host's.
        bool left_out = false;    ///< It was never enqueued, and its event is the one that had failed.
        Spans parts{};            ///< What it copies, if not all.

        [[nodiscard]] EventState& state() const { return Internals::state(event); }

        /// Whether this queue's order already puts its next command after the event, and that cannot be cancelled.
        [[nodiscard]] bool precedes(const Queue& next) const {
            return !may_vanish() && !next.options().out_of_order && queue.lock() == Internals::shared_state(next);
        }
        [[nodiscard]] bool may_vanish() const { return left_out || state().cancellable; }
    };

    [[nodiscard]] Region region(Span part) const;

    void add_write(Use use);

    /// Drops the writes that have ended, and with `blocking` waits for the others. Throws once for one that failed: if
    /// it was cancelled, the array is as it was before. Otherwise the host copy counts as the current one.
    void review_writes(bool blocking);

    /// Whether `open` is sure to end.
    [[nodiscard]] bool may_open();

    /// Readers that have ended are left out, as waiting for one flushes its queue, and inherits its failure.
    std::vector<Event> hazards(const Queue& queue, bool writes);

    void upload(const Queue& queue, bool async);
    void download(Span part);

    std::size_t element_;
    std::shared_ptr<void> owner_;
    std::mutex mutex_;
    Side stale_ = Side::device;
    Spans fetched_; ///< Where the host copy is current, though stale as a whole.
    Spans edited_;  ///< Where the device copy is stale, though not as a whole.
    std::atomic<int> views_{0};
    std::atomic<int> edits_{0};
    /// The last command that wrote the device copy, after those that count again if it is cancelled.
    std::list<Use> writes_;
    std::weak_ptr<QueueState> writer_; ///< Its device has the data.
    std::size_t prune_at_ = 0;
    std::list<Use> reads_; ///< The commands that have read the device copy since the last write.
    Event upload_;         ///< May still be reading the host copy.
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

    [[nodiscard]] const ArrayState& array() const noexcept { return *array_; }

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
