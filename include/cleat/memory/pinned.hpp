/// \file
/// Host containers that a device reads and writes at the full rate of its bus.
#pragma once

#include <cleat/memory/detail/host/pinned_blocks.hpp>
#include <cleat/memory/mapping.hpp>

namespace cleat::inline CLEAT_ABI {

/// A standard allocator of host memory that is pinned for one context. The allocator keeps the context alive. Pinning
/// is slow and takes memory away from the system, so allocate once and reuse the memory.
///
/// \snippet memory.cpp PinnedAllocator
template <class T>
class PinnedAllocator {
public:
    using value_type = T;                                          ///< The element type.
    using propagate_on_container_move_assignment = std::true_type; ///< Memory moves with its context.
    using propagate_on_container_swap = std::true_type;            ///< Memory moves with its context.

    /// Converts from a context, so that a container accepts a context in place of the allocator.
    PinnedAllocator(Context context) noexcept : context_{std::move(context)} {}
    /// Copies the allocator. A move also copies, because the moved-from container may still use its allocator.
    PinnedAllocator(const PinnedAllocator&) noexcept = default;
    /// Assigns a copy of the allocator. A move also copies, because the moved-from container may still use it.
    PinnedAllocator& operator=(const PinnedAllocator&) noexcept = default;
    /// Creates an allocator of `T` for the other allocator's context.
    template <class U>
    PinnedAllocator(const PinnedAllocator<U>& other) noexcept : context_{other.context()} {}

    /// Allocates `count` pinned elements. Throws an `Error` if the driver cannot pin that much memory.
    [[nodiscard]] T* allocate(std::size_t count) const {
        return static_cast<T*>(context_.slot<detail::PinnedBlocks>().allocate(count, sizeof(T)));
    }

    /// Frees what `allocate` returned.
    void deallocate(T* address, std::size_t) const noexcept { context_.slot<detail::PinnedBlocks>().free(address); }

    /// The context that the memory is pinned for.
    [[nodiscard]] const Context& context() const noexcept { return context_; }

    /// Whether each allocator can free the other's memory.
    friend bool operator==(const PinnedAllocator& a, const PinnedAllocator& b) noexcept {
        // Compare the states: two `Context` objects that wrap one raw context keep separate lists of blocks.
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
