#pragma once

#include <cleat/memory/detail/buffer/transfer.hpp>
#include <cleat/workspace/detail/array_memory.hpp>

#include <cstring>
#include <new>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE ArrayMemory::ArrayMemory(const ArrayOrigin& origin, std::size_t bytes, bool needs_page_alignment)
    : bytes_{bytes}, alignment_{(std::max)(origin.alignment, std::size_t{needs_page_alignment ? 4096U : 1U})},
      is_borrowed_{origin.kind == ArrayOrigin::Kind::borrowed} {
    if (origin.kind == ArrayOrigin::Kind::value) {
        first_value_.assign(static_cast<const char*>(origin.data), origin.element);
    } else if (is_borrowed_ || (origin.kind == ArrayOrigin::Kind::vector && !needs_page_alignment)) {
        data_ = static_cast<char*>(const_cast<void*>(origin.data));
        owner_ = origin.owner;
        note_written({0, bytes});
    }
}

CLEAT_INLINE bool ArrayMemory::allocate() {
    if (data_ || bytes_ == 0)
        return true;
    std::size_t room = saturating_add(bytes_, alignment_ - 1);
    void* block = ::operator new(room, std::nothrow);
    if (!block)
        return false;
    owner_ = take_over(block, [](void* ended) { ::operator delete(ended); });
    data_ = static_cast<char*>(std::align(alignment_, bytes_, block, room));
    return true;
}

CLEAT_INLINE char* ArrayMemory::for_writing(Span part) {
    if (!allocate())
        throw std::bad_alloc{};
    for (const Span gap : gaps_in(part, written_))
        prepare_host_memory(data_ + gap.begin, gap.size());
    return data_ + part.begin;
}

CLEAT_INLINE char* ArrayMemory::for_reading(Span part) {
    char* const first = for_writing(part);
    for (const Span gap : gaps_in(part, written_)) {
        constexpr std::size_t cached = 16 << 10;
        char* const to = data_ + gap.begin;
        std::size_t tile = first_value_.copy(to, first_value_.size());
        for (std::size_t done = tile; tile != 0 && done < gap.size();) {
            const std::size_t bytes = (std::min)(tile, gap.size() - done);
            std::memcpy(to + done, to, bytes);
            done += bytes;
            tile = tile < cached ? done : tile;
        }
    }
    note_written(part);
    return first;
}

CLEAT_INLINE void ArrayMemory::assign(const void* values) {
    if (bytes_ != 0)
        std::memcpy(for_writing({0, bytes_}), values, bytes_);
    note_written({0, bytes_});
}

} // namespace cleat::inline CLEAT_ABI::detail
