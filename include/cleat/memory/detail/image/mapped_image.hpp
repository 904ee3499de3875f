/// \file
/// A mapped block of an image.
#pragma once

#include <cleat/memory/detail/host/mapped_memory.hpp>
#include <cleat/memory/detail/image/image_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Maps a block of an image, and unmaps it when destroyed.
class MappedImage : public MappedMemory {
public:
    const ImageBox box;
    std::size_t row_pitch = 0;
    std::size_t slice_pitch = 0;

    MappedImage(Command& command, ImageBox block, Access access);
    ~MappedImage() { unmap_or_log(); }

    /// Returns the address of a pixel. Throws unless `width` pixels from this position are mapped.
    [[nodiscard]] void* at(std::size_t x, std::size_t y, std::size_t z, std::size_t width) const {
        if (!fits(x, width, box.size[0]) || y >= box.size[1] || z >= box.size[2]) [[unlikely]]
            fail(CL_INVALID_VALUE,
                 {"(", x, ", ", y, ", ", z, ") is outside the ", size_text(box.size), " mapped pixels"});
        return static_cast<std::byte*>(data()) + x * box.image->pixel + y * row_pitch + z * slice_pitch;
    }

private:
    friend MappedMemory;
    void enqueue_unmap(Command& command, void* first, Wait wait);
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/mapped_image.ipp>
#endif
