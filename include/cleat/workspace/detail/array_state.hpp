/// \file
/// Tracks which copy of an `Array` is stale, and which commands the next use of the array depends on.
#pragma once

#include <cleat/memory/detail/buffer/buffer_state.hpp>
#include <cleat/memory/detail/flags.hpp>
#include <cleat/workspace/detail/spans.hpp>

#include <condition_variable>
#include <list>

namespace cleat::inline CLEAT_ABI::detail {

/// The host copy and the device copy of an array, whatever its element type. A mutex lets many threads read the array
/// at once.
class ArrayState {
public:
    const Queue home;
    const std::shared_ptr<BufferState> buffer;
    void* const host;

    /// `owner` keeps `data` alive, and is null for borrowed memory. The device copy starts stale.
    ArrayState(const Queue& queue, std::size_t count, std::size_t element, void* data, std::shared_ptr<void> owner);
    ArrayState(const ArrayState&) = delete;
    ArrayState& operator=(const ArrayState&) = delete;

    ~ArrayState();

    /// Makes the device copy current with a fill instead of an upload. All host elements must be equal.
    void fill_device();

    [[nodiscard]] std::size_t element() const noexcept { return element_; }
    [[nodiscard]] Span whole() const noexcept { return {0, buffer->bytes}; }
    /// Converts a range of elements to bytes. Throws if the range reaches past the end.
    [[nodiscard]] Span part(std::size_t offset, std::size_t count) const;

    /// Opens a view of a part of the host copy. Blocks until that part is current, and for an edit, until any upload
    /// has finished reading the host copy.
    void open(Access access, Span part);

    void close(Access access) noexcept { --(can_write(access) ? edits_ : views_); }

    /// Returns the reason why the queue's commands cannot use the device copy now, or null if they can.
    [[nodiscard]] const char* refusal(const Queue& queue, bool writes) const;

    /// The error code that goes with the reason from `refusal`.
    [[nodiscard]] cl_int refusal_code(const Queue& queue) const;

    /// Makes the device copy current, and returns the events that a command of this queue must wait for.
    [[nodiscard]] std::vector<Event> acquire(const Queue& queue, bool writes, bool async);

    /// Records a command that used the device copy after `acquire`.
    void record(const Queue& queue, Event event, bool writes);

    /// Records that any of the queue's commands so far may have used the device copy.
    void record_unknown(const Queue& queue, bool writes);

private:
    enum class Side { neither, host, device };

    /// A command that uses the device copy.
    struct Use {
        std::weak_ptr<QueueState> queue{};
        Event event{};
        bool copies_host = false; ///< The command is an upload or a fill, which makes the device copy match the host's.
        bool was_skipped =
            false;     ///< The command was cancelled at once. `event` is the failed event that it depended on.
        Spans parts{}; ///< The parts that an upload copies; empty if it copies everything.

        [[nodiscard]] EventState& state() const { return Internals::state(event); }

        /// Whether the queue's own order puts its next command after this command, and this command cannot be
        /// cancelled.
        [[nodiscard]] bool precedes(const Queue& next) const {
            return !may_be_cancelled() && !next.options().out_of_order && queue.lock() == Internals::shared_state(next);
        }
        [[nodiscard]] bool may_be_cancelled() const { return was_skipped || state().is_cancellable; }
    };

    [[nodiscard]] Region region(Span part) const;

    void add_write(Use use);

    /// Forgets the writes that have ended. Throws once for a failed write. If that write was cancelled, the array is as
    /// it was before the write. Otherwise the host copy becomes the current copy.
    void review_writes();

    /// Returns a command that must end before such a view can open, or an empty event.
    [[nodiscard]] Event pending_before_view(Access access);

    /// Whether `open` can wait here without the risk of blocking for ever.
    [[nodiscard]] bool is_safe_to_open();

    /// Returns the events that the queue's next use must wait for. Reads that have ended are omitted, because waiting
    /// for a read flushes its queue and inherits its failure.
    std::vector<Event> dependencies(const Queue& queue, bool writes);

    [[nodiscard]] bool needs_upload() const { return stale_ == Side::device || !edited_.empty(); }
    void upload(const Queue& queue, bool async);
    void download(Span part);

    /// Releases the lock while it calls a function that makes plain transfers.
    template <class Transfers>
    void transfer_unlocked(const Transfers& transfers);

    std::size_t element_;
    std::shared_ptr<void> owner_;
    Mutex mutex_{LockLevel::array};
    bool is_transferring_ = false; ///< A thread is inside `transfer_unlocked`.
    std::condition_variable_any transferred_;
    Side stale_ = Side::device;
    Spans fetched_; ///< The current parts of a host copy that is stale as a whole.
    Spans edited_;  ///< The stale parts of a device copy that is otherwise current.
    std::atomic<int> views_{0};
    std::atomic<int> edits_{0};
    /// The last command that wrote the device copy is at the back. The earlier writes matter again if it is cancelled.
    std::list<Use> writes_;
    std::weak_ptr<QueueState> writer_; ///< The queue of the last write, whose device has the data.
    std::size_t prune_at_ = 0;
    std::list<Use> reads_; ///< The commands that have read the device copy since the last write.
    Event upload_;         ///< An upload that may still be reading the host copy.
};

/// One use of the device copy. If the use is destroyed without a call of `end`, as when a launch throws, some of its
/// commands may have been enqueued. The destructor then records a marker in their place.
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
