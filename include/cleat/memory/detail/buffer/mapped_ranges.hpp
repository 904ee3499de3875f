/// \file
/// The parts of a buffer that are mapped for writing. No command may use those parts until they are unmapped.
#pragma once

#include <cleat/core/detail/sizes.hpp>

#include <atomic>
#include <mutex>
#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

class MappedRanges {
public:
    [[nodiscard]] bool any() const noexcept { return any_.load(std::memory_order_relaxed); }

    [[nodiscard]] bool overlap(std::size_t offset, std::size_t bytes) const;
    void add(std::size_t offset, std::size_t bytes);
    void remove(std::size_t offset);

private:
    std::atomic<bool> any_{false};
    mutable std::mutex mutex_;
    std::vector<Span> spans_;
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/mapped_ranges.ipp>
#endif
