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
    detail::Internals::state(on.context()).memory->add_idle(state_);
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
    const std::size_t wanted = detail::allocation_bytes(on.context, count, element);
    const auto new_buffer = [&](const std::shared_ptr<detail::MemoryRecord>& record) {
        auto made = detail::new_buffer_state(on.context, wanted, {}, record);
        made->pool_queue = on.handle.get();
        return made;
    };
    if (count == 0)
        return new_buffer(nullptr);
    std::size_t bytes = detail::pool_block_size(wanted);
    if (bytes > on.limits.max_allocation)
        bytes = wanted;

    auto pool_lease = detail::share<detail::PoolLease>();
    state_->take(bytes, pool_lease->block);
    if (pool_lease->block.empty())
        pool_lease->block.push_back(new_block(bytes));
    if (on.options.out_of_order)
        state_->queue.barrier();
    pool_lease->pool = state_;
    state_->note_lease(bytes);
    auto buffer = new_buffer(pool_lease->block.front().allocation.record());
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
    const auto block = detail::create_unchecked_buffer(state_->queue.context(), bytes, 1);
    block->record->kind = "a Pool's block";
    detail::Command command{state_->queue, detail::CommandForm::internal};
    detail::enqueue_first_use(command, {block, 0, bytes, 1}, "allocate a Pool's block");
    return {std::move(block->handle), bytes, std::move(block->allocation)};
}

} // namespace cleat::inline CLEAT_ABI
