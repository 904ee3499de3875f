/// \file
/// Rectangular transfers: a block of a matrix or a volume that lies row by row in memory.
#pragma once

#include <cleat/memory/access.hpp>
#include <cleat/runtime/sequence.hpp>

namespace cleat::inline CLEAT_ABI {

/// Where a block lies in a buffer or a host range, in elements.
struct RectLayout {
    Offset origin{};    ///< The block's first column, row and slice.
    Size row_pitch{};   ///< From one row to the next; 0 for the block's width.
    Size slice_pitch{}; ///< From one slice to the next, a multiple of the row pitch; 0 for the block's height in rows.
};

/// A block to transfer, in elements.
struct Rect {
    Extent size{};     ///< Its width, height and depth.
    RectLayout from{}; ///< Where it lies in the source.
    RectLayout to{};   ///< Where it goes in the destination.
};

} // namespace cleat::inline CLEAT_ABI
