#pragma once

#include <cleat/memory/stream.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::size_t stream_chunk(const Queue& queue, const StreamOptions& options, std::size_t total,
                                      std::size_t element) {
    const std::uint64_t room = Internals::state(queue).limits.max_allocation / 4;
    const std::size_t usual =
        std::bit_floor(static_cast<std::size_t>(std::min<std::uint64_t>(room, 128 << 20)) / element | 1);
    return std::min<std::size_t>(total, options.chunk_size != 0 ? std::size_t{options.chunk_size} : usual);
}

} // namespace cleat::inline CLEAT_ABI::detail
