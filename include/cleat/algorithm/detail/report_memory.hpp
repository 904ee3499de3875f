/// \file
/// The host memory into which the reports of bad indices are read.
#pragma once

#include <cleat/memory/detail/host/mapped_memory.hpp>

#include <new>

namespace cleat::inline CLEAT_ABI::detail {

/// The words that kernels/report.hpp describes.
using IndexReport = std::array<cl_uint, 12>;

/// Pinned memory for reports, because a device with memory of its own is slow to read into pageable memory. A context
/// keeps this object in a slot.
class ReportMemory {
public:
    static constexpr std::string_view cleat_slot_name = "report memory";

    explicit ReportMemory(const Context& inner) : context_{inner} {}

    /// Returns a report of all zeros, which may outlive the context. It is in pageable memory if the pinned memory is
    /// all in use.
    [[nodiscard]] std::shared_ptr<IndexReport> take(const QueueState& queue) {
        if (queue.limits.shares_host_memory || !queue.process.may_block())
            return share<IndexReport>();
        const auto lease = share<Lease>(block(queue.device));
        return lease->index < capacity ? std::shared_ptr<IndexReport>{lease, lease->clear()} : share<IndexReport>();
    }

private:
    static constexpr std::size_t capacity = 256;

    struct Block {
        Block(Command& command, const Region& region) : mapped{command, region, Access::read_write} {}

        MappedRegion mapped;
        std::array<std::atomic<bool>, capacity> taken{};
    };

    struct Lease {
        explicit Lease(std::shared_ptr<Block> from) : block{std::move(from)} {
            while (index < capacity && block->taken[index].exchange(true))
                ++index;
        }
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;
        ~Lease() {
            if (index < capacity)
                block->taken[index] = false;
        }

        [[nodiscard]] IndexReport* clear() const {
            return new (static_cast<IndexReport*>(block->mapped.data()) + index) IndexReport{};
        }

        std::shared_ptr<Block> block;
        std::size_t index = 0;
    };

    /// The first call maps the block on a private queue, so that it never waits for the user's commands.
    std::shared_ptr<Block> block(const Device& device) {
        std::unique_lock lock{mutex_};
        if (block_)
            return block_;
        lock.unlock();
        const auto buffer = create_unchecked_buffer(context_, capacity, sizeof(IndexReport), {.host_resident = true});
        buffer->allocation = {}; // it is the host's memory
        const Queue queue{context_, device};
        Command command{queue};
        const auto made = share<Block>(command, Region{buffer, 0, buffer->bytes, 1});
        lock.lock();
        return block_ = block_ ? block_ : made;
    }

    Context context_;
    std::mutex mutex_;
    std::shared_ptr<Block> block_;
};

} // namespace cleat::inline CLEAT_ABI::detail
