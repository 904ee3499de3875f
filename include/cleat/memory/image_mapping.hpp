/// \file
/// An image's pixels, mapped into host memory for the length of a scope.
#pragma once

#include <cleat/memory/detail/image/image_state.hpp>
#include <cleat/memory/mapping.hpp>

#include <span>

namespace cleat::inline CLEAT_ABI {

namespace detail {

/// Maps a block of an image, and unmaps it when destroyed.
class MappedImage : public MappedMemory {
public:
    const ImageBox box;
    std::size_t row_pitch = 0;
    std::size_t slice_pitch = 0;

    MappedImage(Command& command, ImageBox block, Access access);
    ~MappedImage() { unmap_or_log(); }

    [[nodiscard]] std::byte* first_pixel() const noexcept { return static_cast<std::byte*>(data()) + skipped_bytes_; }

    /// Returns the address of a pixel. Throws unless `width` pixels from this position are mapped.
    [[nodiscard]] void* at(std::size_t x, std::size_t y, std::size_t z, std::size_t width) const {
        if (!fits(x, width, box.size[0]) || y >= box.size[1] || z >= box.size[2]) [[unlikely]]
            fail(CL_INVALID_VALUE,
                 {"(", x, ", ", y, ", ", z, ") is outside the ", size_text(box.size), " mapped pixels"});
        return first_pixel() + x * box.image->pixel + y * row_pitch + z * slice_pitch;
    }

private:
    friend MappedMemory;
    void enqueue_unmap(Command& command, void* first, Wait wait);

    std::size_t skipped_bytes_ = 0; ///< How far the driver's mapping starts before the block.
};

} // namespace detail

/// Mapped pixels, or their bytes if the format is chosen at run time. Drivers may pad the rows, so the pixels are not
/// one contiguous range. A mapping is move-only, and keeps its image and its queue alive. Its destructor unmaps the
/// pixels, and blocks until every queue sees what was written.
///
/// \snippet memory.cpp ImageMapping
template <class T>
class ImageMapping {
public:
    /// Makes an empty `ImageMapping`, which converts to false.
    ImageMapping() = default;
    /// Takes over the other mapping, and leaves it empty.
    ImageMapping(ImageMapping&&) noexcept = default;
    /// Unmaps this mapping, takes over the other mapping, and leaves the other mapping empty.
    ImageMapping& operator=(ImageMapping&&) noexcept = default;

    /// The size in pixels.
    [[nodiscard]] Extent size() const { return block().box.size; }
    /// The address of the first pixel. Throws if the mapping is default-constructed, moved from or unmapped.
    [[nodiscard]] T* data() const { return reinterpret_cast<T*>(block().first_pixel()); }
    /// The distance in bytes between rows, or between the layers of a 1D array.
    [[nodiscard]] std::size_t row_pitch_bytes() const { return block().row_pitch; }
    /// The distance in bytes between slices, or between the layers of a 2D array; 0 for any other image.
    [[nodiscard]] std::size_t slice_pitch_bytes() const { return block().slice_pitch; }

    /// Returns one row, without its padding. Throws for a row that is not mapped.
    [[nodiscard]] std::span<T> row(Size y = 0, Size z = 0) const {
        const detail::ImageBox& box = block().box;
        return {static_cast<T*>(block().at(0, y, z, box.size[0])), box.size[0] * box.image->pixel / sizeof(T)};
    }

    /// Returns one pixel. Throws for a position that is not mapped.
    T& operator()(Size x, Size y = 0, Size z = 0) const {
        static_assert(TypedPixel<std::remove_const_t<T>>, "cleat: this image has no pixel type: use row(), or as<P>()");
        return *static_cast<T*>(block().at(x, y, z, 1));
    }

    /// False if the mapping is empty: default-constructed, moved from or unmapped.
    explicit operator bool() const noexcept { return block_ != nullptr; }

    /// Unmaps the pixels now, and blocks as the destructor does. Throws any failure, which the destructor would only
    /// log.
    void unmap() {
        if (const auto released = std::move(block_))
            released->unmap();
    }

private:
    friend detail::Internals;
    explicit ImageMapping(std::shared_ptr<detail::MappedMemory> block) noexcept : block_{std::move(block)} {}

    [[nodiscard]] const detail::MappedImage& block() const {
        if (!block_) [[unlikely]]
            detail::fail_empty("ImageMapping");
        return static_cast<const detail::MappedImage&>(*block_);
    }

    std::shared_ptr<detail::MappedMemory> block_; ///< A `MappedImage`, which is never shared.
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/image_mapping.ipp>
#endif
