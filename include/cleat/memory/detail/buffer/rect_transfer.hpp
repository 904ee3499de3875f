/// \file
/// Checks and enqueues rectangular transfers.
#pragma once

#include <cleat/memory/detail/buffer/buffer_state.hpp>
#include <cleat/memory/rect.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// One side of a rectangular transfer, in bytes. In a buffer, the origin counts from the start of the root.
struct RectSide {
    Size3 origin{};
    std::size_t row_pitch = 0;
    std::size_t slice_pitch = 0;
};

/// A checked rectangular transfer, in the form that the driver takes.
struct RectPlan {
    Size3 region{};
    RectSide from;
    RectSide to;
    std::size_t bytes = 0;
};

/// The memory on one side of a transfer: `count` elements that start `base` bytes into their allocation.
struct RectSpace {
    std::size_t count = 0;
    std::size_t base = 0;
};

/// Throws unless a block of `size` elements fits one side, and converts that side's layout to bytes. `side` names the
/// side in messages.
RectSide plan_side(const char* side, const Extent& size, const RectLayout& layout, RectSpace space,
                   std::size_t element);

/// Throws unless the block fits both sides, and converts its measures to bytes.
RectPlan plan_rect(const Rect& rect, RectSpace from, RectSpace to, std::size_t element);

/// Throws if a row of the block is mapped for writing, and tells `CLEAT_CHECK` of the transfer.
void check_rows(const Command& command, const Region& memory, const RectSide& side, const Size3& region, Access use,
                const char* action);

void enqueue_write(Command& command, const Region& to, const void* host, const RectPlan& plan);
void enqueue_read(Command& command, const Region& from, void* host, const RectPlan& plan);
void enqueue_copy(Command& command, const Region& from, const Region& to, const RectPlan& plan);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/rect_transfer.ipp>
#endif
