#pragma once

#include <cleat/memory/detail/buffer/mapped_ranges.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE bool MappedRanges::overlap(std::size_t offset, std::size_t bytes) const {
    const std::lock_guard lock{mutex_};
    return bytes != 0 && std::any_of(runs_.begin(), runs_.end(), [&](const Run& run) {
               return offset < run.offset + run.bytes && run.offset < offset + bytes;
           });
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
