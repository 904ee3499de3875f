/// \file
/// Tells how much memory a command needs from a driver that allocates memory at its first use.
#pragma once

#include <cleat/runtime/detail/memory_record.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The memory that one command is the first to use. The records count as used from `add` on, so a command that
/// succeeds has nothing more to do. This class allocates nothing.
class FirstUses {
public:
    CLEAT_HOT void add(MemoryRecord& memory) noexcept {
        MemoryRecord& root = memory.root();
        largest_ = root.bytes > largest_ ? root.bytes : largest_;
        if (!root.is_used.load(std::memory_order_relaxed) && !root.is_used.exchange(true)) [[unlikely]] {
            root.next_unused = first_;
            first_ = &root;
        }
    }

    [[nodiscard]] bool is_empty() const noexcept { return first_ == nullptr; }

    /// To call if the driver has refused the command. Marks the memory as unused again, and returns its size. If all
    /// the command's memory had been used before, returns the size of the largest block.
    CLEAT_SETUP std::size_t take_back() noexcept {
        std::size_t bytes = first_ ? 0 : largest_;
        while (MemoryRecord* const record = first_) {
            first_ = record->next_unused;
            bytes += record->bytes;
            record->is_used = false;
        }
        return bytes;
    }

private:
    MemoryRecord* first_ = nullptr;
    std::size_t largest_ = 0;
};

} // namespace cleat::inline CLEAT_ABI::detail
