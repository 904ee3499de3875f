/// \file
/// The temporary memory of algorithms, kept with the context and reused.
#pragma once

#include <cleat/memory/buffer.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

/// What a scratch buffer is for. The uses before `table` need little memory compared with the input. `keys` and
/// `values` are a sort's spare copies, and the temporaries pass data from one program of a call to the next.
enum class ScratchUse {
    result,
    sums,
    summed,
    board,
    tally,
    contradiction,
    report,
    placeholder,
    table,
    keys,
    values,
    first_temporary,
    second_temporary,
    third_temporary
};

inline constexpr std::size_t scratch_uses = static_cast<std::size_t>(ScratchUse::third_temporary) + 1;

/// A large buffer needs an event at the end of each call, which would slow down a sort of a short input. So the buffers
/// of such a sort count as small.
constexpr bool is_large(ScratchUse use, std::size_t bytes, std::size_t input_count) {
    return use >= ScratchUse::table && (bytes > 2 << 20 || input_count > 1 << 19);
}

/// Either the small or the large scratch buffers of one call.
struct ScratchSet {
    bool large = false;
    std::array<std::shared_ptr<BufferState>, scratch_uses> buffers{}; ///< Indexed by `ScratchUse`.
    std::array<cl_uint, scratch_uses> stamps{};                       ///< The last stamp used on each buffer.
    std::weak_ptr<QueueState> queue{};                                ///< The queue that used the set last.
    /// For a large set, the event of its last use. It is empty if that use is known to have finished.
    Event done{};
};

/// The scratch sets that no call holds. A context keeps this object in a slot.
///
/// A small set stays with its queue, and therefore needs no event. A large set passes to another queue, but only when
/// it is idle. Making the other queue wait would tie unrelated work together, and could block it behind a pending user
/// event.
class ScratchStore {
public:
    static constexpr std::string_view cleat_slot_name = "scratch";

    using Sets = std::list<ScratchSet>;

    explicit ScratchStore(const Context& inner) : context_{inner} { Internals::state(inner).memory->add_idle(idle_); }

    [[nodiscard]] const Context& context() const { return context_; }

    /// Appends to `taken` a set that commands enqueued on `queue` from now on may use.
    void take(const Queue& queue, bool large, Sets& taken) {
        const std::shared_ptr<QueueState>& taker = Internals::shared_state(queue);
        const std::lock_guard lock{idle_->mutex};
        Sets& sets = idle_->sets;
        auto found = std::find_if(sets.begin(), sets.end(), [&](const ScratchSet& set) {
            return set.large == large && !set.queue.owner_before(taker) && !taker.owner_before(set.queue);
        });
        if (found == sets.end()) {
            sets.remove_if(is_unusable);
            found = large ? std::find_if(sets.begin(), sets.end(), is_idle) : sets.end();
        }
        if (found == sets.end())
            taken.push_back({large});
        else
            taken.splice(taken.end(), sets, found);
        taken.back().queue = taker;
    }

    void give_back(Sets& taken) {
        const std::lock_guard lock{idle_->mutex};
        idle_->sets.splice(idle_->sets.begin(), taken);
    }

    void clear() { idle_->free_idle(); }

private:
    struct Idle final : IdleMemory {
        std::mutex mutex;
        Sets sets;

        bool free_idle() override {
            Sets dropped;
            const std::lock_guard lock{mutex};
            dropped.swap(sets);
            return !dropped.empty();
        }
    };

    /// Returns whether the set can never be reused. A small set is useless once its queue is destroyed. If the last use
    /// of a large set failed or was cancelled, an earlier use may not have run yet.
    static bool is_unusable(const ScratchSet& set) {
        return set.large ? set.done && status_of(Internals::state(set.done)) < CL_COMPLETE : set.queue.expired();
    }

    static bool is_idle(const ScratchSet& set) {
        if (!set.large || !set.done)
            return set.large;
        // Event::status() is not used here, because it would flush another queue.
        EventState& done = Internals::state(set.done);
        // Only a wait synchronises memory; polling does not.
        return status_of(done) == CL_COMPLETE && outcome_of(done) == CL_SUCCESS;
    }

    Context context_;
    std::shared_ptr<Idle> idle_ = share<Idle>();
};

/// The scratch memory that one call holds. If the call throws, the memory is released and not reused, because the
/// call's commands may still be running.
class Scratch {
public:
    explicit Scratch(const Queue& queue) : queue_{queue} {}

    /// Returns a buffer of at least `bytes` bytes, which is not initialised. If the device is full, this releases the
    /// queue's lock while it makes room. So a call that asks before its first launch stays one command.
    [[nodiscard]] const std::shared_ptr<BufferState>& get(ScratchUse use, std::size_t bytes,
                                                          std::size_t input_count = SIZE_MAX) {
        const bool large = is_large(use, bytes, input_count);
        std::shared_ptr<BufferState>& buffer = hold(large).buffers[static_cast<std::size_t>(use)];
        if (!buffer || buffer->bytes < bytes) {
            buffer.reset(); // first, so that the old and the new buffer never exist together
            buffer = create_unchecked_buffer(store_->context(), (std::max)(bytes, least), 1);
            buffer->record->kind = kind;
            if (large) {
                Command command{queue_, CommandForm::internal};
                enqueue_first_use(command, {buffer, 0, buffer->bytes, 1}, "allocate an algorithm's scratch memory");
            }
        }
        return buffer;
    }

    /// Returns a small buffer of at least `bytes` bytes that was all zeros at first, and a stamp that exceeds by `step`
    /// every stamp that has been used on that buffer.
    [[nodiscard]] std::pair<std::shared_ptr<BufferState>, cl_uint> stamped(ScratchUse use, std::size_t bytes,
                                                                           cl_uint step) {
        ScratchSet& set = hold(false);
        std::shared_ptr<BufferState>& buffer = set.buffers[static_cast<std::size_t>(use)];
        cl_uint& stamp = set.stamps[static_cast<std::size_t>(use)];
        if (!buffer || buffer->bytes < bytes || stamp > CL_UINT_MAX - step) {
            // The zeros are copied at creation, because a fill command could be cancelled.
            const std::vector<unsigned char> zeros((std::max)(std::bit_ceil(bytes), least));
            buffer =
                create_unchecked_buffer(store_->context(), zeros.size(), 1, {}, CL_MEM_COPY_HOST_PTR, zeros.data());
            buffer->record->kind = kind;
            stamp = 0;
        }
        return {buffer, stamp += step};
    }

    /// Returns whether `end` needs the event of the call's last command.
    [[nodiscard]] bool needs_event() { return held(true) != nullptr; }

    /// Returns the memory to the store. `done` is the call's event, or empty if its commands have already finished.
    void end(const Event& done) {
        if (ScratchSet* const set = held(true))
            set->done = done;
        if (store_)
            store_->give_back(held_);
    }

private:
    static constexpr std::size_t least = 4096;
    static constexpr const char* kind = "scratch memory";

    ScratchSet& hold(bool large) {
        if (ScratchSet* const set = held(large))
            return *set;
        if (!store_)
            store_ = &Internals::state(queue_).context.slot<ScratchStore>();
        store_->take(queue_, large, held_);
        return held_.back();
    }

    ScratchSet* held(bool large) {
        const auto found = std::find_if(held_.begin(), held_.end(), [&](auto& set) { return set.large == large; });
        return found != held_.end() ? &*found : nullptr;
    }

    const Queue& queue_;
    ScratchStore* store_ = nullptr;
    ScratchStore::Sets held_;
};

} // namespace cleat::inline CLEAT_ABI::detail
