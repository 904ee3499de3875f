/// \file
/// The device memory that `CLEAT_CHECK` works in.
#pragma once

#include <cleat/memory/detail/check/warnings.hpp>
#include <cleat/runtime/detail/command.hpp>

#include <list>

namespace cleat::inline CLEAT_ABI::detail {

struct CheckBlock {
    Handle<cl_mem> memory;
    std::size_t bytes = 0;
    /// A driver moves memory between devices in the order of the calls, not of the turns.
    cl_device_id device = nullptr;
    std::size_t origin = 0;        ///< Where a sub-buffer starts.
    std::list<CheckBlock> parts{}; ///< The sub-buffers that launches have used, with the latest first.

    /// Returns a sub-buffer. Launches share it, as each command on PoCL 7 holds memory for every sub-buffer there is.
    [[nodiscard]] CLEAT_SETUP cl_mem part(const cl_buffer_region& region) {
        auto found = parts.begin();
        while (found != parts.end() && (found->origin != region.origin || found->bytes != region.size))
            ++found;
        if (found != parts.end())
            parts.splice(parts.begin(), parts, found);
        else
            parts.push_front({create("create a sub-buffer for CLEAT_CHECK", api::clCreateSubBuffer, memory.get(),
                                     cl_mem_flags{0}, cl_buffer_create_type{CL_BUFFER_CREATE_TYPE_REGION}, &region),
                              region.size, device, region.origin});
        return parts.front().memory.get();
    }
};

/// A context's slot. It keeps as many blocks as one launch has needed, and the blocks only grow. Launches that take
/// turns in the `LaunchOrder` never overlap, so each gives its blocks back as soon as it is enqueued.
class CheckMemory {
public:
    static constexpr std::string_view cleat_slot_name = "check memory";

    const Queue queue; ///< A private queue, so that filling new memory never waits for the user's work.
    const std::shared_ptr<CheckWarnings> warnings = share<CheckWarnings>();

    explicit CheckMemory(const Context& inner) : queue{inner} { Internals::state(inner).memory->add_idle(idle_); }

    [[nodiscard]] CLEAT_SETUP static CheckBlock allocate(const QueueState& user, std::size_t bytes) {
        return {create("allocate memory for CLEAT_CHECK", api::clCreateBuffer, user.raw_context,
                       cl_mem_flags{CL_MEM_READ_WRITE}, bytes, nullptr),
                bytes, user.raw_device};
    }

    /// Returns the device's smallest idle block that is large enough. If none is, a new block replaces the largest.
    [[nodiscard]] CLEAT_SETUP CheckBlock take(const QueueState& user, std::size_t bytes) {
        const std::lock_guard lock{idle_->mutex};
        std::list<CheckBlock>& blocks = idle_->blocks;
        auto found = blocks.end();
        for (auto block = blocks.begin(); block != blocks.end() && (found == blocks.end() || found->bytes < bytes);
             ++block)
            found = block->device == user.raw_device ? block : found;
        if (found != blocks.end()) {
            CheckBlock block = std::move(*found);
            blocks.erase(found);
            if (block.bytes >= bytes)
                return block;
        }
        return allocate(user, bytes);
    }

    CLEAT_SETUP void give_back(CheckBlock block) {
        constexpr std::size_t most_parts = 16;
        while (block.parts.size() > most_parts)
            block.parts.pop_back();
        const std::lock_guard lock{idle_->mutex};
        auto place = idle_->blocks.begin();
        while (place != idle_->blocks.end() && place->bytes <= block.bytes)
            ++place;
        idle_->blocks.insert(place, std::move(block));
    }

    /// Releases the idle blocks, and returns whether there were any.
    bool free_idle() { return idle_->free_idle(); }

    [[nodiscard]] std::size_t idle_bytes() {
        const std::lock_guard lock{idle_->mutex};
        std::size_t total = 0;
        for (const CheckBlock& block : idle_->blocks)
            total += block.bytes;
        return total;
    }

private:
    struct Idle final : IdleMemory {
        std::mutex mutex;
        std::list<CheckBlock> blocks; ///< Sorted by size.

        CLEAT_SETUP bool free_idle() override {
            const std::lock_guard lock{mutex};
            const bool had_blocks = !blocks.empty();
            blocks.clear();
            return had_blocks;
        }
    };

    std::shared_ptr<Idle> idle_ = share<Idle>();
};

struct MemoryPlace {
    cl_mem memory;
    std::size_t offset;
};

CLEAT_SETUP inline void copy_bytes(Command& command, std::string_view name, MemoryPlace from, MemoryPlace to,
                                   std::size_t bytes) {
    command.enqueue({CommandKind::check, name, bytes}, [&](const auto& t) {
        return api::clEnqueueCopyBuffer(t.queue, from.memory, to.memory, from.offset, to.offset, bytes, t.wait_count,
                                        t.waits, t.event);
    });
}

} // namespace cleat::inline CLEAT_ABI::detail
