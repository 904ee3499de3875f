/// \file
/// Tracks which copy of an `Array` is stale, and which commands the next use of the array depends on.
#pragma once

#include <cleat/core/detail/scope_exit.hpp>
#include <cleat/memory/detail/buffer/buffer_state.hpp>
#include <cleat/memory/detail/flags.hpp>
#include <cleat/workspace/detail/array_memory.hpp>

#include <condition_variable>
#include <list>

namespace cleat::inline CLEAT_ABI::detail {

/// The host copy and the device copy of an array, whatever its element type. A mutex lets many threads read the array
/// at once.
///
/// The two copies may be the same memory, with the buffer lying over the host copy. OpenCL then still asks for a read
/// or a write between the two sides' uses, but the driver finds that the addresses are equal, and copies nothing.
class ArrayState {
public:
    const Queue home;
    std::shared_ptr<BufferState> buffer; ///< Only the constructor sets it.

    ArrayState(const Queue& queue, const ArrayOrigin& origin, const MemoryOptions& options);
    ArrayState(const ArrayState&) = delete;
    ArrayState& operator=(const ArrayState&) = delete;

    ~ArrayState();

    /// The address of the host copy. It is valid once a view has been opened.
    [[nodiscard]] void* host() const noexcept { return host_.data(); }
    [[nodiscard]] std::size_t element() const noexcept { return element_; }
    [[nodiscard]] Span whole() const noexcept { return {0, buffer->bytes}; }
    /// Converts a range of elements to bytes. Throws if the range reaches past the end.
    [[nodiscard]] Span part(std::size_t offset, std::size_t count) const;

    /// Opens a view of a part of the host copy. Blocks until that part is current, and for an edit, until no command
    /// reads the host copy's memory.
    void open(Access access, Span part);

    void close(Access access) noexcept { --(can_write(access) ? edits_ : views_); }

    /// Starts to download what is stale in a part of the host copy, and returns an event that ends with the download.
    [[nodiscard]] Event prefetch(const Async& on, Span part);

    /// Throws, for a prefetch, if the queue belongs to another context.
    void check_context(const Queue& queue) const;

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
    /// A command that uses the device copy.
    struct Use {
        std::weak_ptr<QueueState> queue{};
        Event event{};
        /// The command was cancelled at once. `event` is the failed event that it depended on.
        bool was_skipped = false;
        /// The parts that an upload, a fill or a prefetch makes equal in the two copies. Empty for any other command.
        Spans parts{};

        [[nodiscard]] EventState& state() const { return Internals::state(event); }

        /// Whether the queue's own order puts its next command after this command, and this command cannot be
        /// cancelled.
        [[nodiscard]] bool precedes(const Queue& next) const {
            return !may_be_cancelled() && !next.options().out_of_order && queue.lock() == Internals::shared_state(next);
        }
        [[nodiscard]] bool may_be_cancelled() const { return was_skipped || state().is_cancellable; }
    };

    /// Releases the lock while it lives, so that its thread can make transfers. Other threads' transfers wait.
    class Unlocked {
    public:
        explicit Unlocked(ArrayState& array) noexcept : array_{array} {
            array.is_transferring_ = true;
            array.transferring_thread_ = current_thread();
            array.mutex_.unlock();
        }
        Unlocked(const Unlocked&) = delete;
        Unlocked& operator=(const Unlocked&) = delete;
        ~Unlocked() {
            array_.mutex_.lock();
            array_.is_transferring_ = false;
            array_.transferred_.notify_all();
        }

    private:
        ArrayState& array_;
    };

    // impl/array_state.ipp
    void take_buffer(std::shared_ptr<BufferState> made);
    void create_over_host_copy(const ArrayOrigin& origin, MemoryOptions options);
    void fill_device(const void* value);
    void update_borrowed_memory();
    /// Has the queues keep the host copy alive until the commands that use it as the device copy have ended.
    void leave_memory_to_commands();
    [[nodiscard]] Region region(Span part) const;
    /// Waits until no other thread is `Unlocked`.
    void wait_for_transfer(std::unique_lock<Mutex>& lock);

    // impl/array_host.ipp
    /// Returns a command that must end before such a view can open, or an empty event.
    [[nodiscard]] Event pending_before_view(Access access, Span part);
    /// Whether an edit of the whole array can wait here without the risk of blocking for ever.
    [[nodiscard]] bool is_safe_to_edit();
    void note_edit(Span part);
    void download(Span part);
    void note_downloaded(const Spans& parts);
    /// Takes in what the prefetches have brought. They must all have ended.
    void accept_prefetches();

    // impl/array_device.ipp
    void upload(const Queue& queue, bool async);

    // impl/array_uses.ipp
    void add_write(Use use);
    void forget_prefetched_parts() noexcept;
    /// Forgets the writes that have ended. Throws once for a failed write. If that write was cancelled, the array is as
    /// it was before the write. Otherwise the host copy, if it is whole and separate, becomes the current copy.
    void review_writes();
    /// Returns the events that the queue's next use must wait for. Reads that have ended are omitted, because waiting
    /// for a read flushes its queue and inherits its failure.
    std::vector<Event> dependencies(const Queue& queue, bool writes);
    [[nodiscard]] static Event first_pending(const std::list<Use>& uses);
    /// Whether a pending user event may be ahead of a command of this queue that depends on these events.
    [[nodiscard]] static bool is_held_back(const Queue& queue, const std::vector<Event>& events);

    std::size_t element_;
    bool has_one_copy_;
    ArrayMemory host_;
    Mutex mutex_{LockLevel::array};
    bool is_transferring_ = false; ///< A thread is `Unlocked`.
    ThreadId transferring_thread_{};
    std::condition_variable_any transferred_;
    Spans on_host_; ///< The parts of the host copy that are current.
    Spans edited_;  ///< The parts of the device copy that are stale. They are all among `on_host_`.
    std::atomic<int> views_{0};
    std::atomic<int> edits_{0};
    /// The last command that wrote the device copy is at the back. The earlier writes matter again if it is cancelled.
    std::list<Use> writes_;
    std::weak_ptr<QueueState> writer_; ///< The queue of the last write, whose device has the data.
    std::size_t prune_at_ = 0;
    std::list<Use> reads_;      ///< The commands that have read the device copy since the last write.
    std::list<Use> prefetches_; ///< Those that no view has waited for. A later write clears their parts.
    Event upload_;              ///< An upload that may still be reading the host copy.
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
#include <cleat/workspace/impl/array_device.ipp>
#include <cleat/workspace/impl/array_host.ipp>
#include <cleat/workspace/impl/array_state.ipp>
#include <cleat/workspace/impl/array_uses.ipp>
#endif
