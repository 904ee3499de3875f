#pragma once

#include <cleat/memory/detail/host/pinned_blocks.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE PinnedBlocks::PinnedBlocks(Context context) : context_{std::move(context)} {}

CLEAT_INLINE void* PinnedBlocks::allocate(std::size_t count, std::size_t element) {
    const auto buffer = create_buffer(context_, count, element, {.host_resident = true});
    buffer->allocation = {};
    const std::lock_guard lock{mutex_};
    if (!queue_) // of its own, so that allocating never waits for the user's work
        queue_ = Queue{context_};
    Command command{queue_};
    return blocks_.emplace_back(command, Region{buffer, 0, buffer->bytes, 1}, Access::read_write).data();
}

CLEAT_INLINE void PinnedBlocks::free(const void* address) noexcept {
    std::list<MappedRegion> freed;
    const std::lock_guard lock{mutex_};
    if (const auto block = find(address); block != blocks_.end())
        freed.splice(freed.end(), blocks_, block);
}

CLEAT_INLINE bool PinnedBlocks::holds(const void* address) {
    const std::lock_guard lock{mutex_};
    return find(address) != blocks_.end();
}

CLEAT_INLINE std::list<MappedRegion>::iterator PinnedBlocks::find(const void* address) noexcept {
    return std::find_if(blocks_.begin(), blocks_.end(), [address](const MappedRegion& block) {
        return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(block.data()) <
               block.bytes();
    });
}

} // namespace cleat::inline CLEAT_ABI::detail
