/// \file
/// What messages and the handling of a full device know of one buffer, image or block of shared virtual memory.
#pragma once

#include <cleat/core/detail/process/module_pin.hpp>
#include <cleat/core/detail/text.hpp>

#include <atomic>
#include <memory>
#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

class MemoryRecord {
public:
    std::size_t bytes = 0;
    std::shared_ptr<MemoryRecord> parent;              ///< Set if this is a part of other memory.
    std::atomic<const char*> kind{""};                 ///< What a message calls the memory if it has no name.
    std::atomic<bool> is_used{true};                   ///< If false, the driver may not have allocated it yet.
    std::atomic<bool> is_exposed{false};               ///< It may hold data that no command of cleat's wrote.
    MemoryRecord *previous = nullptr, *next = nullptr; ///< Its neighbours in a `ContextMemory`.
    MemoryRecord* next_unused = nullptr;               ///< Its successor in a `FirstUses`.

    [[nodiscard]] MemoryRecord& root() noexcept { return parent ? *parent : *this; }

    /// Returns the name that the user gave, or else the parent's name.
    [[nodiscard]] CLEAT_SETUP std::string name() const {
        const std::lock_guard lock{mutex_};
        return name_.empty() && parent ? parent->name() : name_;
    }

    CLEAT_SETUP void set_name(std::string_view given) {
        const std::lock_guard lock{mutex_};
        name_ = given;
    }

    CLEAT_SETUP void clear_name() noexcept {
        const std::lock_guard lock{mutex_};
        name_.clear();
    }

private:
    mutable std::mutex mutex_;
    std::string name_;
};

CLEAT_SETUP inline std::shared_ptr<MemoryRecord> new_record(std::size_t bytes, const char* kind) {
    auto record = share<MemoryRecord>();
    record->bytes = bytes;
    record->kind.store(kind, std::memory_order_relaxed);
    return record;
}

/// Returns `before` and the memory's name in quotes, or "" if there is no memory or it has no name.
CLEAT_SETUP inline std::string quoted_name(const MemoryRecord* memory, const char* before = " ") {
    const std::string name = memory ? memory->name() : std::string{};
    return name.empty() ? name : text({before, "\"", name, "\""});
}

} // namespace cleat::inline CLEAT_ABI::detail
