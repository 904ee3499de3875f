/// \file
/// The device memory that `CLEAT_CHECK` works in.
#pragma once

#include <cleat/runtime/detail/command.hpp>

#include <algorithm>
#include <list>

namespace cleat::inline CLEAT_ABI::detail {

struct CheckBlock {
    Handle<cl_mem> memory;
    std::size_t bytes = 0;
    std::optional<std::weak_ptr<QueueState>> busy_on{}; ///< The in-order queue whose commands may still use it.
};

/// A context's slot. It keeps as many blocks as a launch has needed at once, and they only grow.
class CheckMemory {
public:
    static constexpr std::string_view cleat_slot_name = "check memory";

    const Queue queue; ///< Of its own, so that filling new memory never waits for the user's work.

    explicit CheckMemory(const Context& inner) : queue{inner} {}

    /// The smallest that is large enough, or with `exact`, one of that very size.
    [[nodiscard]] CLEAT_SETUP CheckBlock take(const Queue& taker, std::size_t bytes, bool exact) {
        const std::lock_guard lock{mutex_};
        idle_.remove_if([](const CheckBlock& block) { return block.busy_on && block.busy_on->expired(); });
        const std::weak_ptr<QueueState> own = Internals::shared_state(taker);
        auto found = idle_.end();
        for (auto block = idle_.begin(); block != idle_.end() && (found == idle_.end() || found->bytes < bytes);
             ++block)
            if (!block->busy_on || !(block->busy_on->owner_before(own) || own.owner_before(*block->busy_on)))
                found = block;
        if (found != idle_.end()) {
            CheckBlock block = std::move(*found);
            idle_.erase(found);
            if (exact ? block.bytes == bytes : block.bytes >= bytes)
                return block;
        }
        return {create("allocate memory for CLEAT_CHECK", api::clCreateBuffer, Internals::state(queue).raw_context,
                       cl_mem_flags{CL_MEM_READ_WRITE}, bytes, nullptr),
                bytes};
    }

    CLEAT_SETUP void give_back(CheckBlock block) {
        const std::lock_guard lock{mutex_};
        const auto larger = [&](const CheckBlock& other) { return other.bytes > block.bytes; };
        const auto place = std::find_if(idle_.begin(), idle_.end(), larger);
        idle_.insert(place, std::move(block));
    }

    /// Whether there was any.
    CLEAT_SETUP bool free_idle() {
        const std::lock_guard lock{mutex_};
        return !std::exchange(idle_, {}).empty();
    }

    [[nodiscard]] std::size_t idle_bytes() {
        const std::lock_guard lock{mutex_};
        std::size_t total = 0;
        for (const CheckBlock& block : idle_)
            total += block.bytes;
        return total;
    }

private:
    std::mutex mutex_;
    std::list<CheckBlock> idle_; ///< The smallest first.
};

struct MemoryPlace {
    cl_mem memory;
    std::size_t offset;
};

CLEAT_SETUP inline void copy_bytes(Command& command, std::string_view name, MemoryPlace from, MemoryPlace to,
                                   std::size_t bytes) {
    command.enqueue({"check", name, bytes}, [&](const Ticket& t) {
        return api::clEnqueueCopyBuffer(t.queue, from.memory, to.memory, from.offset, to.offset, bytes, t.wait_count,
                                        t.waits, t.event);
    });
}

/// What an inspecting kernel leaves where it has found nothing.
inline constexpr cl_uint nothing_found = CL_UINT_MAX;

/// The words will be there once the command is done.
CLEAT_SETUP inline std::shared_ptr<std::vector<cl_uint>> fetch_findings(Command& command, std::string_view name,
                                                                        cl_mem memory, std::size_t count) {
    auto words = share<std::vector<cl_uint>>(count, nothing_found);
    command.keep_alive(words);
    command.enqueue({"check", name, count * sizeof(cl_uint)}, [&](const Ticket& t) {
        return api::clEnqueueReadBuffer(t.queue, memory, CL_FALSE, 0, count * sizeof(cl_uint), words->data(),
                                        t.wait_count, t.waits, t.event);
    });
    return words;
}

} // namespace cleat::inline CLEAT_ABI::detail
