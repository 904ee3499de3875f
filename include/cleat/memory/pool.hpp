/// \file
/// Temporary buffers without the cost of allocating.
#pragma once

#include <cleat/memory/buffer.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct PoolBlock;
struct PoolState;

} // namespace detail

/// How a pool behaves.
struct PoolOptions {
    Size max_held_bytes = SIZE_MAX; ///< The most idle memory to keep. Past it, the longest idle blocks are freed.
};

/// Hands out buffers for one queue, and reuses them once they are dropped. That is safe without waiting, because the
/// queue runs a block's new work after its old. Copies share the pool, and its buffers may outlive it.
class Pool : public detail::Shared<Pool, detail::PoolState> {
public:
    Pool() = default;

    /// An empty pool for this queue. Using its buffers on another queue throws.
    explicit Pool(const Queue& on, const PoolOptions& options = {});

    /// `count` elements, not initialised. When the device is full, frees what the pool holds and tries again.
    template <DeviceData T>
    [[nodiscard]] Buffer<T> allocate(Size count) const {
        return detail::Internals::wrap<Buffer<T>>(lease(count, sizeof(T)));
    }

    /// Frees idle blocks, the longest idle first, until at most `keep_bytes` are held.
    void trim(Size keep_bytes = 0) const;

    /// The idle memory that it holds.
    [[nodiscard]] std::size_t held_bytes() const;

    /// The queue that its buffers are for.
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
