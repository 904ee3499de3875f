/// \file
/// The temporary memory of algorithms, kept with the context and reused.
#pragma once

#include <cleat/memory/buffer.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

/// The first three are tiny beside the input.
enum class ScratchUse { result, sums, board, table, keys, values };

constexpr bool is_large(ScratchUse use) { return use >= ScratchUse::table; }

/// The small or the large buffers of one call.
struct ScratchSet {
    bool large = false;
    std::array<std::shared_ptr<BufferState>, 6> buffers{}; ///< In the order of `ScratchUse`.
    cl_uint stamp = 0;                                     ///< The last that the board has seen.
    std::weak_ptr<QueueState> queue{};                     ///< Of its last use.
    Event done{};                                          ///< Of a large one. Empty when that use is known to be over.
};

/// A context's slot. A small set stays with its queue, and so needs no event. A large one passes to another queue, but
/// only once it is idle: making that queue wait would chain unrelated work, and hang it behind an unset user event.
class ScratchStore {
public:
    static constexpr std::string_view cleat_slot_name = "scratch";

    using Sets = std::list<ScratchSet>;

    explicit ScratchStore(const Context& inner) : context_{inner} {}

    [[nodiscard]] const Context& context() const { return context_; }

    /// Appends a set that commands enqueued from now on may use.
    void take(const Queue& queue, bool large, Sets& taken) {
        const std::shared_ptr<QueueState>& taker = Internals::shared_state(queue);
        const std::lock_guard lock{mutex_};
        auto found = std::find_if(sets_.begin(), sets_.end(), [&](const ScratchSet& set) {
            return set.large == large && !set.queue.owner_before(taker) && !taker.owner_before(set.queue);
        });
        if (found == sets_.end()) {
            sets_.remove_if(is_lost);
            found = large ? std::find_if(sets_.begin(), sets_.end(), is_idle) : sets_.end();
        }
        if (found == sets_.end())
            taken.push_back({large});
        else
            taken.splice(taken.end(), sets_, found);
        taken.back().queue = taker;
    }

    void give_back(Sets& taken) {
        const std::lock_guard lock{mutex_};
        sets_.splice(sets_.begin(), taken);
    }

    void clear() {
        Sets dropped;
        const std::lock_guard lock{mutex_};
        dropped.swap(sets_);
    }

    [[nodiscard]] std::size_t size_bytes() {
        std::size_t total = 0;
        const std::lock_guard lock{mutex_};
        for (const ScratchSet& set : sets_)
            for (const auto& buffer : set.buffers)
                total += buffer ? buffer->bytes : 0;
        return total;
    }

private:
    /// After a failure, an earlier use may be still to run.
    static bool is_lost(const ScratchSet& set) {
        return set.large ? set.done && status_of(Internals::state(set.done)) < CL_COMPLETE : set.queue.expired();
    }

    static bool is_idle(const ScratchSet& set) {
        if (!set.large || !set.done)
            return set.large;
        // Not status(), which would flush another's queue.
        EventState& done = Internals::state(set.done);
        return status_of(done) == CL_COMPLETE && await(done) == CL_SUCCESS; // polling alone synchronises nothing
    }

    Context context_;
    std::mutex mutex_;
    Sets sets_;
};

/// One call's hold on scratch memory. If the call throws, that is dropped, as its commands may still be running.
class Scratch {
public:
    explicit Scratch(const Queue& queue) : queue_{queue} {}

    /// At least this many bytes, not initialised.
    [[nodiscard]] const std::shared_ptr<BufferState>& get(ScratchUse use, std::size_t bytes) {
        std::shared_ptr<BufferState>& buffer = hold(is_large(use)).buffers[static_cast<std::size_t>(use)];
        if (!buffer || buffer->bytes < bytes) {
            buffer.reset(); // first, so that both are never needed at once
            buffer = create_buffer(store_->context(), (std::max)(bytes, least), 1, {});
        }
        return buffer;
    }

    /// At least this many bytes for a chain of work-groups, and a stamp that they do not hold.
    [[nodiscard]] std::pair<std::shared_ptr<BufferState>, cl_uint> board(std::size_t bytes) {
        ScratchSet& set = hold(false);
        std::shared_ptr<BufferState>& buffer = set.buffers[static_cast<std::size_t>(ScratchUse::board)];
        if (!buffer || buffer->bytes < bytes || set.stamp == CL_UINT_MAX) {
            // Not by a fill, which could be cancelled.
            const std::vector<unsigned char> zeros((std::max)(std::bit_ceil(bytes), least));
            buffer = create_buffer(store_->context(), zeros.size(), 1, {}, CL_MEM_COPY_HOST_PTR, zeros.data());
            set.stamp = 0;
        }
        return {buffer, ++set.stamp};
    }

    /// Whether `end` must be told when the commands are done.
    [[nodiscard]] bool needs_event() { return held(true) != nullptr; }

    /// `done` is empty if they are done already.
    void end(const Event& done) {
        if (ScratchSet* const set = held(true))
            set->done = done;
        if (store_)
            store_->give_back(held_);
    }

private:
    static constexpr std::size_t least = 4096;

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
