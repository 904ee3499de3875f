#pragma once

#include <cleat/memory/detail/buffer/mapped_ranges.hpp>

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
    for (Span& span : spans_) {
        if (span.begin == offset) {
            span = spans_.back();
            spans_.pop_back();
            break;
        }
    }
    any_ = !spans_.empty();
}

} // namespace cleat::inline CLEAT_ABI::detail
