/// \file
/// An image's pixels, seen from the host for the length of a scope.
#pragma once

#include <cleat/memory/detail/image/mapped_image.hpp>
#include <cleat/memory/mapping.hpp>

#include <span>

namespace cleat::inline CLEAT_ABI {

/// Mapped pixels, or their bytes where the format is chosen at run time. Drivers may pad the rows, so it is not one
/// range. Move-only. It keeps its image and its queue alive, and at its end blocks until every queue sees what was
/// written.
template <class T>
class ImageMapping {
public:
    ImageMapping() = default;
    /// \cond
    explicit ImageMapping(std::shared_ptr<detail::MappedImage> block) noexcept : block_{std::move(block)} {}
    /// \endcond
    /// Takes over the other mapping, and leaves it empty.
    ImageMapping(ImageMapping&&) noexcept = default;
    /// Unmaps this mapping, takes over the other mapping, and leaves that empty.
    ImageMapping& operator=(ImageMapping&&) noexcept = default;

    /// The size in pixels.
    [[nodiscard]] Extent size() const { return block().box.size; }
    /// The first pixel. Throws once the mapping is empty.
    [[nodiscard]] T* data() const { return static_cast<T*>(block().data()); }
    /// The bytes from one row, or one layer of a 1D array, to the next.
    [[nodiscard]] std::size_t row_pitch_bytes() const { return block().row_pitch; }
    /// The bytes from one slice, or one layer of a 2D array, to the next; 0 for an image that has none.
    [[nodiscard]] std::size_t slice_pitch_bytes() const { return block().slice_pitch; }

    /// One row, without its padding. Throws for a row that is not mapped.
    [[nodiscard]] std::span<T> row(Size y = 0, Size z = 0) const {
        const detail::ImageBox& box = block().box;
        return {static_cast<T*>(block().at(0, y, z, box.size[0])), box.size[0] * box.image->pixel / sizeof(T)};
    }

    /// One pixel. Throws for a position that is not mapped.
    T& operator()(Size x, Size y = 0, Size z = 0) const {
        static_assert(TypedPixel<std::remove_const_t<T>>, "cleat: this image has no pixel type: use row(), or as<P>()");
        return *static_cast<T*>(block().at(x, y, z, 1));
    }

    /// False when default-constructed, moved from or unmapped.
    explicit operator bool() const noexcept { return block_ != nullptr; }

    /// Ends the mapping early, and throws a failure that the destructor could only log.
    void unmap() {
        if (const auto ending = std::move(block_))
            ending->unmap();
    }

private:
    [[nodiscard]] const detail::MappedImage& block() const {
        if (!block_) [[unlikely]]
            detail::fail_empty("ImageMapping");
        return *block_;
    }

    std::shared_ptr<detail::MappedImage> block_; ///< Never shared. The pointer type carries the deleter.
};

} // namespace cleat::inline CLEAT_ABI
