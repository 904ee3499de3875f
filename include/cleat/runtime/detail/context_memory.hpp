/// \file
/// The memory that a context holds, and what can release some of it.
#pragma once

#include <cleat/core/detail/process/process.hpp>
#include <cleat/runtime/detail/memory_record.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// An object that keeps unused device memory for later.
struct IdleMemory {
    virtual ~IdleMemory() = default;
    /// Releases that memory without blocking, and returns whether there was any.
    virtual bool free_idle() = 0;
};

/// The function that `Context::on_out_of_memory` was given.
struct MemoryHandler {
    std::shared_ptr<void> function{};
    bool (*call)(void* function, std::size_t bytes) = nullptr;
};

class NoBlockingRecovery;

/// All the wrappers of one `cl_context` share this object.
struct ContextMemory {
    std::atomic<std::size_t> total{0}; ///< The sum for `Context::allocated_bytes`.

    std::mutex mutex;                     ///< Guards what follows.
    MemoryRecord* records = nullptr;      ///< The first of the records that `total` counts.
    std::list<WeakEntry> queues;          ///< Each object is a `QueueState`.
    std::list<WeakEntry> idle;            ///< Each object is an `IdleMemory`.
    NoBlockingRecovery* scopes = nullptr; ///< The first of the scopes that threads are in.
    MemoryHandler handler;

    /// Lets a failed allocation free the holder's memory, for as long as the holder lives.
    template <std::derived_from<IdleMemory> Holder>
    void add_idle(const std::shared_ptr<Holder>& holder) {
        add(idle, {holder, static_cast<IdleMemory*>(holder.get())});
    }

    /// Adds an object to `queues` or `idle`.
    CLEAT_SETUP void add(std::list<WeakEntry>& list, const std::shared_ptr<void>& object) {
        const std::lock_guard lock{mutex};
        for (WeakEntry& entry : list) {
            if (entry.object.expired()) {
                entry.object = object;
                return;
            }
        }
        list.push_back({object});
    }
};

/// While this object lives, an allocation that fails on its thread neither waits for a queue nor calls the user's
/// handler. It is for code that a queue may be waiting for, or that holds a lock which the handler may need.
class NoBlockingRecovery {
public:
    CLEAT_SETUP explicit NoBlockingRecovery(ContextMemory& memory) noexcept : memory_{memory} {
        const std::lock_guard lock{memory.mutex};
        next_ = memory.scopes;
        memory.scopes = this;
    }
    NoBlockingRecovery(const NoBlockingRecovery&) = delete;
    NoBlockingRecovery& operator=(const NoBlockingRecovery&) = delete;

    CLEAT_SETUP ~NoBlockingRecovery() {
        const std::lock_guard lock{memory_.mutex};
        NoBlockingRecovery** link = &memory_.scopes;
        while (*link != this)
            link = &(*link)->next_;
        *link = next_;
    }

    [[nodiscard]] CLEAT_SETUP static bool is_on(ThreadId thread, ContextMemory& memory) {
        const std::lock_guard lock{memory.mutex};
        const NoBlockingRecovery* scope = memory.scopes;
        while (scope && scope->thread_ != thread)
            scope = scope->next_;
        return scope != nullptr;
    }

private:
    ContextMemory& memory_;
    ThreadId thread_ = current_thread();
    NoBlockingRecovery* next_;
};

/// Counts new memory among a context's until this object is destroyed.
class Allocation {
public:
    Allocation() = default;

    CLEAT_SETUP Allocation(const std::shared_ptr<ContextMemory>& memory,
                           const std::shared_ptr<MemoryRecord>& record) noexcept
        : memory_{memory}, record_{record} {
        record->is_used = false;
        const std::lock_guard lock{memory->mutex};
        record->next = memory->records;
        if (record->next)
            record->next->previous = record.get();
        memory->records = record.get();
        memory->total += record->bytes;
    }

    Allocation(Allocation&&) noexcept = default;
    Allocation& operator=(Allocation&& other) noexcept {
        memory_.swap(other.memory_);
        record_.swap(other.record_);
        return *this;
    }

    CLEAT_SETUP ~Allocation() {
        if (!memory_ || process().driver_lost) // after a fork, a thread that is gone may hold the lock
            return;
        const std::lock_guard lock{memory_->mutex};
        (record_->previous ? record_->previous->next : memory_->records) = record_->next;
        if (record_->next)
            record_->next->previous = record_->previous;
        memory_->total -= record_->bytes;
    }

    [[nodiscard]] const std::shared_ptr<MemoryRecord>& record() const noexcept { return record_; }

private:
    std::shared_ptr<ContextMemory> memory_;
    std::shared_ptr<MemoryRecord> record_;
};

} // namespace cleat::inline CLEAT_ABI::detail
