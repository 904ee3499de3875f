/// \file
/// Temporary buffers without the cost of allocating.
#pragma once

#include <cleat/memory/buffer.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct PoolBlock;
struct PoolState;

} // namespace detail

/// Options for creating a `Pool`.
struct PoolOptions {
    /// The most idle memory to keep. Above this, the oldest idle blocks are freed. With `SIZE_MAX` the pool chooses:
    /// twice the most memory that its buffers have recently used at once, or 32 MiB if that is more, and at most a
    /// quarter of the device's memory.
    Size max_held_bytes = SIZE_MAX;
};

/// Allocates buffers for one queue, and reuses a buffer's memory once the buffer is destroyed. Reuse needs no wait,
/// because the queue runs a block's new commands after its old commands. Copies of a `Pool` share the pool, and its
/// buffers may outlive it.
///
/// \snippet memory.cpp Pool
class Pool : public SharedObject<Pool, detail::PoolState> {
public:
    /// Makes an empty `Pool`, which converts to false.
    Pool() = default;

    /// Creates an empty pool for this queue. Using the pool's buffers on another queue throws.
    explicit Pool(const Queue& on, const PoolOptions& options = {});

    /// Returns a buffer of `count` uninitialised elements. If the device is full, the call makes room as
    /// `Context::on_out_of_memory` describes, and may then block.
    template <DeviceData T>
    [[nodiscard]] Buffer<T> allocate(Size count) const {
        return detail::Internals::wrap<Buffer<T>>(lease(count, sizeof(T)));
    }

    /// Frees idle blocks, oldest first, until the pool holds at most `keep_bytes`.
    void trim(Size keep_bytes = 0) const;

    /// The number of idle bytes that the pool holds.
    [[nodiscard]] std::size_t held_bytes() const;

    /// The queue that the pool's buffers are for.
    [[nodiscard]] Queue queue() const;

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Pool";

    [[nodiscard]] std::shared_ptr<detail::BufferState> lease(std::size_t count, std::size_t element) const;
    [[nodiscard]] detail::PoolBlock new_block(std::size_t bytes) const;
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/pool.ipp>
#endif
