/// \file
/// Small pieces of pinned memory, in which the host receives a call's result or its report of bad indices.
#pragma once

#include <cleat/algorithm/detail/config.hpp>
#include <cleat/memory/detail/host/mapped_memory.hpp>

#include <cstring>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::size_t host_slot_bytes = 64, host_slot_count = 256;

struct SlotBlock : MappedRegion {
    SlotBlock(Command& command, const std::shared_ptr<BufferState>& whole)
        : MappedRegion{command, {whole, 0, whole->bytes, 1}, Access::read_write} {}

    std::array<std::atomic<bool>, host_slot_count> taken{};
};

/// A slot that is all zeros at first. It may outlive the context.
class HostSlot {
public:
    /// Returns null if all the block's slots are taken.
    [[nodiscard]] static std::shared_ptr<HostSlot> take(const std::shared_ptr<SlotBlock>& block) {
        for (std::size_t index = 0; block && index < host_slot_count; ++index)
            if (!block->taken[index] && !block->taken[index].exchange(true))
                return share<HostSlot>(block, index);
        return nullptr;
    }

    HostSlot(std::shared_ptr<SlotBlock> block, std::size_t index) : block_{std::move(block)}, index_{index} {
        std::memset(data(), 0, host_slot_bytes);
    }
    HostSlot(const HostSlot&) = delete;
    HostSlot& operator=(const HostSlot&) = delete;
    ~HostSlot() { block_->taken[index_] = may_be_written.load(); }

    [[nodiscard]] const std::shared_ptr<BufferState>& buffer() const { return block_->buffer(); }
    [[nodiscard]] std::size_t offset() const { return index_ * host_slot_bytes; }
    [[nodiscard]] void* data() const { return static_cast<char*>(block_->data()) + offset(); }

    /// Whether a kernel that writes the slot may still be running. If the slot is destroyed meanwhile, it stays taken.
    std::atomic<bool> may_be_written{false};

private:
    std::shared_ptr<SlotBlock> block_;
    std::size_t index_;
};

/// A context keeps this object in a slot of its own.
class HostSlots {
public:
    static constexpr std::string_view cleat_slot_name = "host slots";

    explicit HostSlots(const Context& inner) : context_{inner} {}

    /// Returns a slot to read into, because a device with memory of its own is slow to read into pageable memory.
    /// Returns null if pageable memory must do.
    [[nodiscard]] std::shared_ptr<HostSlot> for_read(const QueueState& queue) {
        if (queue.limits.shares_host_memory || !queue.process.may_block())
            return nullptr;
        std::unique_lock lock{mutex_};
        if (!for_reads_) {
            lock.unlock();
            const auto buffer =
                create_unchecked_buffer(context_, host_slot_count, host_slot_bytes, {.host_resident = true});
            buffer->allocation = {}; // it is the host's memory
            const Queue own{context_, queue.device};
            const auto made = map(own, buffer);
            lock.lock();
            for_reads_ = for_reads_ ? for_reads_ : made;
        }
        return HostSlot::take(for_reads_);
    }

    /// Returns a slot that the plain commands of the queue may write directly, or else null. Each queue has a block of
    /// its own, because the driver may order the commands that use one buffer.
    [[nodiscard]] std::shared_ptr<HostSlot> for_kernels(QueueState& queue, CreateBufferNv create) {
        if (queue.options.out_of_order || queue.options.synchronous || queue.has_times ||
            queue.check != CheckMode::off || !queue.may_finish())
            return nullptr;
        std::unique_lock lock{mutex_};
        auto found = std::find_if(for_kernels_.begin(), for_kernels_.end(),
                                  [&](const QueueBlock& one) { return one.serial == queue.serial; });
        if (found == for_kernels_.end()) {
            found = std::find_if(for_kernels_.begin(), for_kernels_.end(),
                                 [](const QueueBlock& one) { return one.queue.expired(); });
            if (found == for_kernels_.end()) {
                lock.unlock();
                if (releases_may_block(queue.process))
                    return nullptr;
                const auto made = writable_block(queue.device, create);
                lock.lock();
                found = for_kernels_.insert(for_kernels_.end(), {.block = made});
            }
            found->queue = queue.self;
            found->serial = queue.serial;
        }
        return HostSlot::take(found->block);
    }

private:
    struct QueueBlock {
        std::weak_ptr<QueueState> queue{};
        std::size_t serial = 0;
        std::shared_ptr<SlotBlock> block{};
    };

    /// The queue is a private one, so that the mapping never waits for the user's commands.
    [[nodiscard]] static std::shared_ptr<SlotBlock> map(const Queue& queue,
                                                        const std::shared_ptr<BufferState>& buffer) {
        Command command{queue};
        return share<SlotBlock>(command, buffer);
    }

    /// Returns null unless the host sees what the device writes. OpenCL does not promise that for a mapped buffer, and
    /// the results would be lost if a driver mapped a copy.
    [[nodiscard]] CLEAT_SETUP std::shared_ptr<SlotBlock> writable_block(const Device& device, CreateBufferNv create) {
        constexpr cl_bitfield in_host_memory = 1; // CL_MEM_LOCATION_HOST_NV
        constexpr cl_uint sample = 0xC1EA7;
        try {
            const auto buffer = new_buffer_state(context_, host_slot_count * host_slot_bytes, {});
            buffer->handle = detail::create("create a buffer", create, buffer->raw_context,
                                            cl_mem_flags{CL_MEM_READ_WRITE}, in_host_memory, buffer->bytes, nullptr);
            const Queue own{context_, device};
            auto block = map(own, buffer);
            if (sees_stores_)
                return block;
            std::memset(block->data(), 0, sizeof sample);
            check(api::clEnqueueFillBuffer(Internals::state(own).handle.get(), buffer->handle.get(), &sample,
                                           sizeof sample, 0, sizeof sample, 0, nullptr, nullptr),
                  "fill a buffer");
            own.finish();
            sees_stores_ = std::memcmp(block->data(), &sample, sizeof sample) == 0;
            if (sees_stores_)
                return block;
            log(LogLevel::debug, {"algorithms read their results, as the host does not see the device's stores"});
        } catch (const Error& error) {
            log(LogLevel::debug, {"algorithms read their results: ", error.what()});
        }
        return nullptr;
    }

    Context context_;
    std::atomic<bool> sees_stores_{false};
    std::mutex mutex_;
    std::shared_ptr<SlotBlock> for_reads_;
    std::list<QueueBlock> for_kernels_;
};

} // namespace cleat::inline CLEAT_ABI::detail
