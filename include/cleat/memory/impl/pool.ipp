#pragma once

#include <cleat/memory/detail/buffer/pool_state.hpp>
#include <cleat/memory/detail/check/buffer_check_state.hpp>
#include <cleat/memory/pool.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE Pool::Pool(const Queue& on, const PoolOptions& options) {
    state_ = detail::share<detail::PoolState>();
    state_->queue = on;
    state_->follows_use = options.max_held_bytes == SIZE_MAX;
    const auto share = static_cast<std::size_t>(std::min<std::uint64_t>(on.device().global_memory() / 4, SIZE_MAX));
    state_->max_held = state_->follows_use ? share : std::size_t{options.max_held_bytes};
}

CLEAT_INLINE void Pool::trim(Size keep_bytes) const {
    const std::lock_guard lock{state().mutex};
    state_->shrink_to(keep_bytes);
}

CLEAT_INLINE std::size_t Pool::held_bytes() const {
    const std::lock_guard lock{state().mutex};
    return state_->held;
}

CLEAT_INLINE Queue Pool::queue() const { return state().queue; }

CLEAT_INLINE std::shared_ptr<detail::BufferState> Pool::lease(std::size_t count, std::size_t element) const {
    const detail::QueueState& on = detail::Internals::state(state().queue);
    auto buffer = detail::new_buffer_state(on.context, detail::allocation_bytes(on.context, count, element), {});
    buffer->pool_queue = on.handle.get();
    if (count == 0)
        return buffer;
    std::size_t bytes = detail::pool_block_size(buffer->bytes);
    if (bytes > on.limits.max_allocation)
        bytes = buffer->bytes;

    auto pool_lease = detail::share<detail::PoolLease>();
    state_->take(bytes, pool_lease->block);
    if (pool_lease->block.empty())
        pool_lease->block.push_back(new_block(bytes));
    if (on.options.out_of_order)
        state_->queue.barrier();
    pool_lease->pool = state_;
    state_->note_lease(bytes);
    buffer->handle = detail::Handle<cl_mem>::uncounted(pool_lease->block.front().memory.get());
    buffer->owner = std::move(pool_lease);
    if (on.check != detail::CheckMode::off) {
        buffer->check = detail::share<detail::BufferCheckState>();
        detail::Command command{state_->queue, detail::CommandForm::internal};
        detail::fill_with_nan(command, buffer->handle.get(), buffer->bytes);
    }
    return buffer;
}

CLEAT_INLINE detail::PoolBlock Pool::new_block(std::size_t bytes) const {
    const auto attempt = [&] {
        const auto block = detail::create_buffer(state_->queue.context(), bytes, 1, {});
        // Drivers allocate memory at its first use, and only then report that the device is full.
        detail::Command command{state_->queue, detail::CommandForm::internal};
        const char zero = 0;
        detail::enqueue_fill(command, {block, 0, 1, 1}, &zero);
        return detail::PoolBlock{std::move(block->handle), bytes, std::move(block->allocation)};
    };
    try {
        return attempt();
    } catch (const Error& error) {
        if (!detail::means_no_room(error.code()))
            throw;
        detail::log(LogLevel::info, {"a Pool frees its ", held_bytes(), " idle bytes: ", error.what()});
    }
    trim();
    // The device gets freed memory back only when the commands that use it are done.
    if (detail::Internals::state(state_->queue).may_finish())
        state_->queue.finish();
    return attempt();
}

} // namespace cleat::inline CLEAT_ABI
