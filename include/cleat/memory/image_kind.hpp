/// \file
/// The kinds of image.
#pragma once

#include <cleat/core/config.hpp>

namespace cleat::inline CLEAT_ABI {

/// What an `Image` is beside its dimensions.
enum class ImageKind {
    plain,  ///< One image of one to three dimensions.
    array,  ///< Layers of 1D or 2D images. The layer is the last axis of every size and position.
    buffer, ///< A 1D image over a buffer's memory.
};

} // namespace cleat::inline CLEAT_ABI
