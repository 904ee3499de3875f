/// \file
/// A pool's idle blocks, and the leases that bring them back.
#pragma once

#include <cleat/runtime/queue.hpp>

#include <bit>

namespace cleat::inline CLEAT_ABI::detail {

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

} // namespace cleat::inline CLEAT_ABI::detail
