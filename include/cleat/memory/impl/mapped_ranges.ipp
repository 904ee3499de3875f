#pragma once

#include <cleat/memory/detail/buffer/mapped_ranges.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE bool MappedRanges::overlap(std::size_t offset, std::size_t bytes) const {
    const std::lock_guard lock{mutex_};
    for (const Run& run : runs_)
        if (bytes != 0 && offset < run.offset + run.bytes && run.offset < offset + bytes)
            return true;
    return false;
}

CLEAT_INLINE void MappedRanges::add(std::size_t offset, std::size_t bytes) {
    const std::lock_guard lock{mutex_};
    runs_.push_back({offset, bytes});
    any_ = true;
}

CLEAT_INLINE void MappedRanges::remove(std::size_t offset) {
    const std::lock_guard lock{mutex_};
    runs_.remove_if([offset](const Run& run) { return run.offset == offset; });
    any_ = !runs_.empty();
}

} // namespace cleat::inline CLEAT_ABI::detail
