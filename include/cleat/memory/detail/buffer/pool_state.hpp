/// \file
/// A pool's idle blocks, and the leases that bring them back.
#pragma once

#include <cleat/runtime/queue.hpp>

#include <bit>
#include <list>
#include <map>
#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

/// Eight sizes between two powers of two, so that less than an eighth of a block is wasted.
constexpr std::size_t pool_block_size(std::size_t bytes) {
    const std::size_t step = bytes < 16 ? 1 : std::bit_floor(bytes) / 8;
    return saturating_add(bytes, (step - bytes % step) % step);
}

struct PoolBlock {
    Handle<cl_mem> memory;
    std::size_t bytes = 0;
    Allocation allocation;
};

/// The idle blocks. Leases refer to it weakly, as it holds the queue.
struct PoolState {
    struct Idle {
        PoolBlock block;
        std::uint64_t since = 0;
    };
    using Blocks = std::list<Idle>;

    Queue queue;
    std::size_t max_held = 0;
    std::mutex mutex;
    std::map<std::size_t, Blocks> idle; ///< By size, oldest first. There are a few hundred sizes at most.
    std::size_t held = 0;
    std::uint64_t clock = 0;

    /// Moves the newest idle block of this size, if there is one. Either way the size then has its list.
    void take(std::size_t bytes, Blocks& to) {
        const std::lock_guard lock{mutex};
        if (Blocks& same = idle[bytes]; !same.empty()) {
            held -= bytes;
            to.splice(to.end(), same, std::prev(same.end()));
        }
    }

    void give_back(Blocks& from) noexcept {
        const std::lock_guard lock{mutex};
        const std::size_t bytes = from.front().block.bytes;
        if (bytes > max_held)
            return;
        held += bytes;
        from.front().since = ++clock;
        Blocks& same = idle.find(bytes)->second;
        same.splice(same.end(), from);
        shrink_to(max_held);
    }

    /// Under the lock.
    void shrink_to(std::size_t bytes) noexcept {
        while (held > bytes) {
            Blocks* oldest = nullptr;
            for (auto& [size, same] : idle)
                if (!same.empty() && (!oldest || same.front().since < oldest->front().since))
                    oldest = &same;
            held -= oldest->front().block.bytes;
            oldest->pop_front();
        }
    }
};

struct PoolLease {
    std::weak_ptr<PoolState> pool;
    PoolState::Blocks block; ///< One node, so that returning it cannot fail.

    ~PoolLease() {
        if (const auto owner = pool.lock())
            owner->give_back(block);
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
