#pragma once

#include <cleat/memory/detail/buffer/mapped_ranges.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE bool MappedRanges::overlap(std::size_t offset, std::size_t bytes) const {
    const std::lock_guard lock{mutex_};
    for (const Span span : spans_)
        if (bytes != 0 && offset < span.end && span.begin < offset + bytes)
            return true;
    return false;
}

CLEAT_INLINE void MappedRanges::add(std::size_t offset, std::size_t bytes) {
    const std::lock_guard lock{mutex_};
    spans_.push_back({offset, offset + bytes});
    any_ = true;
}

CLEAT_INLINE void MappedRanges::remove(std::size_t offset) {
    const std::lock_guard lock{mutex_};
    spans_.erase(std::remove_if(spans_.begin(), spans_.end(), [offset](Span span) { return span.begin == offset; }),
                 spans_.end());
    any_ = !spans_.empty();
}

} // namespace cleat::inline CLEAT_ABI::detail
