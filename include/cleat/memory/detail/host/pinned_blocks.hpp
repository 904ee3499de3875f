/// \file
/// A context's pinned host memory.
#pragma once

#include <cleat/memory/detail/host/mapped_memory.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The pinned memory of a context, kept in a context slot. OpenCL has no call that pins memory, but drivers pin a
/// host-resident buffer, so each block is such a buffer that stays mapped.
class PinnedBlocks {
public:
    static constexpr std::string_view cleat_slot_name = "pinned blocks";

    explicit PinnedBlocks(Context context);

    void* allocate(std::size_t count, std::size_t element);
    void free(const void* address) noexcept;
    [[nodiscard]] bool holds(const void* address);

private:
    /// Returns the index of the block that contains the address, or the number of blocks. The caller holds `mutex_`.
    [[nodiscard]] std::size_t find(const void* address) const noexcept;

    Context context_;
    Queue queue_;
    std::mutex mutex_;
    /// Each block is a `MappedRegion`. The type is erased because every transfer calls `holds`, and would otherwise
    /// compile the code that unmaps.
    std::vector<std::shared_ptr<const void>> blocks_;
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/pinned_blocks.ipp>
#endif
