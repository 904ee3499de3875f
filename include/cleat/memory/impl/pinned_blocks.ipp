#pragma once

#include <cleat/memory/detail/host/pinned_blocks.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE PinnedBlocks::PinnedBlocks(Context context) : context_{std::move(context)} {}

CLEAT_INLINE void* PinnedBlocks::allocate(std::size_t count, std::size_t element) {
    const auto buffer = create_buffer(context_, count, element, {.host_resident = true});
    buffer->allocation = {};
    std::unique_lock lock{mutex_};
    if (!queue_) // a private queue, so that allocating never waits for the user's commands
        queue_ = Queue{context_};
    lock.unlock();
    Command command{queue_};
    const auto block = share<MappedRegion>(command, Region{buffer, 0, buffer->bytes, 1}, Access::read_write);
    lock.lock();
    if (block->bytes() != 0)
        blocks_.push_back(block);
    return block->data();
}

CLEAT_INLINE void PinnedBlocks::free(const void* address) noexcept {
    std::shared_ptr<const void> freed; // it is unmapped with no lock held
    const std::lock_guard lock{mutex_};
    if (const std::size_t index = find(address); index != blocks_.size()) {
        blocks_[index].swap(blocks_.back());
        freed.swap(blocks_.back());
        blocks_.pop_back();
    }
}

CLEAT_INLINE bool PinnedBlocks::holds(const void* address) {
    const std::lock_guard lock{mutex_};
    return find(address) != blocks_.size();
}

CLEAT_INLINE std::size_t PinnedBlocks::find(const void* address) const noexcept {
    for (std::size_t index = 0; index < blocks_.size(); ++index) {
        const auto& block = *static_cast<const MappedRegion*>(blocks_[index].get());
        if (reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(block.data()) < block.bytes())
            return index;
    }
    return blocks_.size();
}

} // namespace cleat::inline CLEAT_ABI::detail
