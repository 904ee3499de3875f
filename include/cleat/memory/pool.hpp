/// \file
/// Temporary buffers without the cost of allocating.
#pragma once

#include <cleat/memory/buffer.hpp>

namespace cleat::inline CLEAT_ABI {

/// How a pool behaves.
struct PoolOptions {
    Size max_held_bytes = SIZE_MAX; ///< The most idle memory to keep. Past it, the longest idle blocks are freed.
};

namespace detail {

/// Eight sizes between two powers of two, so that less than an eighth of a block is wasted.
constexpr std::size_t pool_block_size(std::size_t bytes) {
    const std::size_t step = bytes < 16 ? 1 : std::bit_floor(bytes) / 8;
    return saturating_add(bytes, (step - bytes % step) % step);
}

struct PoolBlock {
    Handle<cl_mem> memory;
    std::size_t bytes = 0;
};

/// The idle blocks, oldest first. Leases refer to it weakly, as it holds the queue.
struct PoolState {
    Queue queue;
    std::size_t max_held = 0;
    std::mutex mutex;
    std::list<PoolBlock> idle;
    std::size_t held = 0;

    /// Moves the newest idle block of this size, if there is one.
    void take(std::size_t bytes, std::list<PoolBlock>& to) {
        const std::lock_guard lock{mutex};
        for (auto block = idle.end(); block != idle.begin();) {
            if ((--block)->bytes == bytes) {
                held -= bytes;
                return to.splice(to.end(), idle, block);
            }
        }
    }

    void give_back(std::list<PoolBlock>& from) noexcept {
        const std::lock_guard lock{mutex};
        if (from.front().bytes > max_held)
            return;
        held += from.front().bytes;
        idle.splice(idle.end(), from);
        shrink_to(max_held);
    }

    /// Under the lock.
    void shrink_to(std::size_t bytes) noexcept {
        for (; held > bytes; idle.pop_front())
            held -= idle.front().bytes;
    }
};

struct PoolLease {
    std::weak_ptr<PoolState> pool;
    std::list<PoolBlock> block; ///< One node, so that returning it cannot fail.

    ~PoolLease() {
        if (const auto owner = pool.lock())
            owner->give_back(block);
    }
};

} // namespace detail

/// Hands out buffers for one queue, and reuses them once they are dropped. That is safe without waiting, because the
/// queue runs a block's new work after its old. Copies share the pool, and its buffers may outlive it.
class Pool {
public:
    Pool() = default;

    /// An empty pool for this queue. Using its buffers on another queue throws.
    explicit Pool(const Queue& on, const PoolOptions& options = {}) : state_{std::make_shared<detail::PoolState>()} {
        static_cast<void>(on.native());
        state_->queue = on;
        state_->max_held = options.max_held_bytes;
    }

    /// `count` elements, not initialised. When the device is full, frees what the pool holds and tries again.
    template <DeviceData T>
    [[nodiscard]] Buffer<T> allocate(Size count) const {
        return detail::Internals::wrap<Buffer<T>>(lease(count, sizeof(T)));
    }

    /// Frees idle blocks, the longest idle first, until at most `keep_bytes` are held.
    void trim(Size keep_bytes = 0) const {
        const std::lock_guard lock{state().mutex};
        state_->shrink_to(keep_bytes);
    }

    /// The idle memory that it holds.
    [[nodiscard]] std::size_t held_bytes() const {
        const std::lock_guard lock{state().mutex};
        return state_->held;
    }

    /// The queue that its buffers are for.
    [[nodiscard]] Queue queue() const { return state().queue; }
    /// False when default-constructed, moved from or reset.
    explicit operator bool() const noexcept { return state_ != nullptr; }
    /// Lets go of the pool.
    void reset() noexcept { state_.reset(); }
    /// Compares identity.
    friend bool operator==(const Pool&, const Pool&) = default;

private:
    [[nodiscard]] detail::PoolState& state() const {
        if (!state_) [[unlikely]]
            detail::fail_empty("Pool");
        return *state_;
    }

    [[nodiscard]] std::shared_ptr<detail::BufferState> lease(std::size_t count, std::size_t element) const {
        const detail::QueueState& on = detail::Internals::state(state().queue);
        auto buffer = detail::new_buffer_state(on.context, detail::allocation_bytes(on.context, count, element), {});
        buffer->pool_queue = on.handle.get();
        if (count == 0)
            return buffer;
        std::size_t bytes = detail::pool_block_size(buffer->bytes);
        if (bytes > on.limits.max_allocation)
            bytes = buffer->bytes;

        auto loan = std::make_shared<detail::PoolLease>();
        state_->take(bytes, loan->block);
        if (loan->block.empty())
            loan->block.push_back(new_block(bytes));
        if (on.options.out_of_order)
            state_->queue.barrier();
        loan->pool = state_;
        buffer->handle = detail::Handle<cl_mem>::uncounted(loan->block.front().memory.get());
        buffer->owner = std::move(loan);
        return buffer;
    }

    [[nodiscard]] CLEAT_COLD detail::PoolBlock new_block(std::size_t bytes) const {
        const auto attempt = [&] {
            const Buffer<char> block{state_->queue.context(), bytes};
            // Drivers allocate at the first use, and only then say that the device is full.
            block.slice(0, 1).fill(state_->queue, 0);
            return detail::PoolBlock{std::move(detail::Internals::state(block).handle), bytes};
        };
        try {
            return attempt();
        } catch (const Error& error) {
            if (error.code() != CL_MEM_OBJECT_ALLOCATION_FAILURE && error.code() != CL_OUT_OF_RESOURCES &&
                error.code() != CL_OUT_OF_HOST_MEMORY)
                throw;
            detail::log(LogLevel::info, {"a Pool frees its ", held_bytes(), " idle bytes: ", error.what()});
        }
        trim();
        if (detail::open_gates == 0) // freed memory returns only when its work is done
            state_->queue.finish();
        return attempt();
    }

    std::shared_ptr<detail::PoolState> state_;
};

} // namespace cleat::inline CLEAT_ABI
