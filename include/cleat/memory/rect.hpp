/// \file
/// Rectangular transfers: a block of a matrix or a volume that lies row by row in memory.
#pragma once

#include <cleat/memory/access.hpp>
#include <cleat/runtime/sequence.hpp>

namespace cleat::inline CLEAT_ABI {

/// Where a block lies in a buffer or a host range, in elements.
struct RectLayout {
    Offset origin{};    ///< The block's first column, row and slice.
    Size row_pitch{};   ///< The distance between rows; 0 means the block's width.
    Size slice_pitch{}; ///< The distance between slices, a multiple of the row pitch; 0 means no padding rows.
};

/// A block to transfer, in elements.
///
/// \snippet memory.cpp Rect
struct Rect {
    Extent size{};     ///< The block's width, height and depth.
    RectLayout from{}; ///< Where the block lies in the source.
    RectLayout to{};   ///< Where the block goes in the destination.
};

} // namespace cleat::inline CLEAT_ABI
