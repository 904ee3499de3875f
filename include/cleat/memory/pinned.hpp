/// \file
/// Host containers that a device reads and writes at the full rate of its bus.
#pragma once

#include <cleat/memory/detail/host/pinned_blocks.hpp>
#include <cleat/memory/mapping.hpp>

namespace cleat::inline CLEAT_ABI {

/// A standard allocator of memory that is pinned for one context, which it keeps alive.
/// Pinning is slow and takes memory from the system, so allocate once and reuse.
template <class T>
class PinnedAllocator {
public:
    using value_type = T;                                          ///< The element type.
    using propagate_on_container_move_assignment = std::true_type; ///< Memory moves with its context.
    using propagate_on_container_swap = std::true_type;            ///< Memory moves with its context.

    /// Converts from a context, so that a container takes one in the allocator's place.
    PinnedAllocator(Context context) noexcept : context_{std::move(context)} {}
    /// An allocator is copied even when moved, as its old container may still use it.
    PinnedAllocator(const PinnedAllocator&) noexcept = default;
    /// Likewise.
    PinnedAllocator& operator=(const PinnedAllocator&) noexcept = default;
    /// The same context for another type.
    template <class U>
    PinnedAllocator(const PinnedAllocator<U>& other) noexcept : context_{other.context()} {}

    /// Throws an `Error` where the driver cannot pin so much.
    [[nodiscard]] T* allocate(std::size_t count) const {
        return static_cast<T*>(context_.slot<detail::PinnedBlocks>().allocate(count, sizeof(T)));
    }

    /// Frees what `allocate` returned.
    void deallocate(T* address, std::size_t) const noexcept { context_.slot<detail::PinnedBlocks>().free(address); }

    /// The context that the memory is pinned for.
    [[nodiscard]] const Context& context() const noexcept { return context_; }

    /// Whether each can free the other's memory.
    friend bool operator==(const PinnedAllocator& a, const PinnedAllocator& b) noexcept {
        // Two wrappers of one raw context have slots of their own.
        return a.context_ && b.context_ &&
               &detail::Internals::state(a.context_) == &detail::Internals::state(b.context_);
    }

private:
    Context context_;
};

/// A `std::vector` in pinned memory: `PinnedVector<float> data(count, context)`.
template <class T>
using PinnedVector = std::vector<T, PinnedAllocator<T>>;

} // namespace cleat::inline CLEAT_ABI
