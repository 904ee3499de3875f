/// \file
/// The parts of a buffer that are mapped for writing, which no command may touch meanwhile.
#pragma once

#include <cleat/core/config.hpp>

#include <atomic>
#include <list>
#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

class MappedRanges {
public:
    [[nodiscard]] bool any() const noexcept { return any_.load(std::memory_order_relaxed); }

    [[nodiscard]] CLEAT_COLD bool overlap(std::size_t offset, std::size_t bytes) const {
        const std::lock_guard lock{mutex_};
        for (const Run& run : runs_)
            if (bytes != 0 && offset < run.offset + run.bytes && run.offset < offset + bytes)
                return true;
        return false;
    }

    void add(std::size_t offset, std::size_t bytes) {
        const std::lock_guard lock{mutex_};
        runs_.push_back({offset, bytes});
        any_ = true;
    }

    void remove(std::size_t offset) {
        const std::lock_guard lock{mutex_};
        runs_.remove_if([offset](const Run& run) { return run.offset == offset; });
        any_ = !runs_.empty();
    }

private:
    struct Run {
        std::size_t offset;
        std::size_t bytes;
    };

    std::atomic<bool> any_{false};
    mutable std::mutex mutex_;
    std::list<Run> runs_;
};

} // namespace cleat::inline CLEAT_ABI::detail
