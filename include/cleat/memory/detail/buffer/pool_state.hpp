/// \file
/// A pool's idle blocks, and the leases that return blocks to the pool.
#pragma once

#include <cleat/runtime/queue.hpp>

#include <algorithm>
#include <bit>
#include <list>
#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

/// Rounds a size up to one of eight steps between two powers of two, so that less than an eighth of a block is wasted.
constexpr std::size_t pool_block_size(std::size_t bytes) {
    const std::size_t step = bytes < 16 ? 1 : std::bit_floor(bytes) / 8;
    return saturating_add(bytes, (step - bytes % step) % step);
}

/// Returns the index of a block size among the results of `pool_block_size`. Any other size gets the index of the next
/// smaller result.
constexpr std::size_t pool_size_class(std::size_t bytes) {
    const auto shift = static_cast<std::size_t>(std::bit_width(bytes / 16));
    return 8 * shift + (bytes >> shift);
}

struct PoolBlock {
    Handle<cl_mem> memory;
    std::size_t bytes = 0;
    Allocation allocation;
    std::uint64_t idle_since = 0; ///< The value of `PoolState::clock` when the block came back.
};

using PoolBlocks = std::list<PoolBlock>;

/// How much memory a pool's buffers use at once.
class RecentUse {
public:
    void add(std::size_t bytes) noexcept {
        if (++leases_ % period == 0)
            earlier_peak_ = std::exchange(peak_, 0);
        leased_ += bytes;
        peak_ = (std::max)(peak_, leased_);
    }
    void remove(std::size_t bytes) noexcept { leased_ -= bytes; }

    /// The most bytes that were in use at once, during this period of leases and the period before it.
    [[nodiscard]] std::size_t peak() const noexcept { return (std::max)(peak_, earlier_peak_); }

private:
    static constexpr std::size_t period = 1024;
    std::size_t leases_ = 0, leased_ = 0, peak_ = 0, earlier_peak_ = 0;
};

/// A pool's idle blocks. A lease refers to this state weakly, because the state holds the queue, and the queue may hold
/// leases.
struct PoolState final : IdleMemory {
    Queue queue;
    std::size_t max_held = 0;
    bool follows_use = false; ///< Recent use may lower the limit below `max_held`.
    std::mutex mutex;
    RecentUse use;
    PoolBlocks idle[pool_size_class(SIZE_MAX) + 1]; ///< By size class. Each list has its newest block first.
    std::size_t held = 0;
    std::uint64_t clock = 0;

    /// Moves the newest idle block of this size to `to`, if there is such a block.
    void take(std::size_t bytes, PoolBlocks& to) {
        const std::lock_guard lock{mutex};
        PoolBlocks& blocks = idle[pool_size_class(bytes)];
        // The sizes in a class differ only next to the allocation limit, where blocks are not rounded up.
        const auto found =
            std::find_if(blocks.begin(), blocks.end(), [&](const PoolBlock& block) { return block.bytes == bytes; });
        if (found != blocks.end()) {
            held -= bytes;
            to.splice(to.end(), blocks, found);
        }
    }

    void note_lease(std::size_t bytes) noexcept {
        const std::lock_guard lock{mutex};
        use.add(bytes);
    }

    /// Takes back the single block in `from`, unless that block alone is over the pool's limit.
    void give_back(PoolBlocks& from) noexcept {
        const std::lock_guard lock{mutex};
        const std::size_t bytes = from.front().bytes;
        use.remove(bytes);
        const std::size_t wanted = std::max<std::size_t>(saturating_multiply(use.peak(), 2), 32 << 20);
        const std::size_t limit = follows_use ? (std::min)(wanted, max_held) : max_held;
        if (bytes > limit)
            return;
        held += bytes;
        from.front().idle_since = ++clock;
        PoolBlocks& blocks = idle[pool_size_class(bytes)];
        blocks.splice(blocks.begin(), from);
        shrink_to(limit);
    }

    bool free_idle() override {
        const std::lock_guard lock{mutex};
        const bool had_any = held != 0;
        shrink_to(0);
        return had_any;
    }

    /// Frees the oldest blocks until at most `bytes` are held. The caller holds `mutex`.
    void shrink_to(std::size_t bytes) noexcept {
        while (held > bytes) {
            PoolBlocks* oldest = nullptr;
            for (PoolBlocks& blocks : idle)
                if (!blocks.empty() && (!oldest || blocks.back().idle_since < oldest->back().idle_since))
                    oldest = &blocks;
            held -= oldest->back().bytes;
            oldest->pop_back();
        }
    }
};

/// Owns a block while a buffer uses it, and returns the block to the pool when destroyed.
struct PoolLease {
    std::weak_ptr<PoolState> pool;
    PoolBlocks block; ///< A list of one block, so that returning the block allocates nothing and cannot fail.

    ~PoolLease() {
        if (const auto owner = pool.lock()) {
            block.front().allocation.record()->clear_name();
            owner->give_back(block);
        }
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
