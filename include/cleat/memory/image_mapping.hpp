/// \file
/// An image's pixels, seen from the host for the length of a scope.
#pragma once

#include <cleat/memory/image_state.hpp>
#include <cleat/memory/mapping.hpp>

#include <span>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// Maps a block, and unmaps it at its end.
class MappedImage final : public MappedMemory {
public:
    const ImageBox box;
    std::size_t row_pitch = 0;
    std::size_t slice_pitch = 0;

    MappedImage(Command& command, ImageBox block, Access access)
        : MappedMemory{command, block.bytes(), access}, box{std::move(block)} {
        check_use(command, *box.image, "map an image", access);
        if (bytes_ == 0)
            return;
        void* first = nullptr;
        command.enqueue({"transfer", "map an image", bytes_}, [&](const Ticket& t) {
            cl_int code = CL_SUCCESS;
            first = api::clEnqueueMapImage(t.queue, box.memory(), t.blocking, flags(), box.origin.values().data(),
                                           box.size.values().data(), &row_pitch, &slice_pitch, t.wait_count, t.waits,
                                           t.event, &code);
            return code;
        });
        // A 1D array's layers are its rows here, and its slices to the driver.
        if (box.image->shape->type == CL_MEM_OBJECT_IMAGE1D_ARRAY && slice_pitch != 0)
            row_pitch = slice_pitch;
        if (box.image->shape->axes() < 3)
            slice_pitch = 0;
        opened(command, first);
        box.image->writable_mappings += writable() ? 1 : 0;
    }
    ~MappedImage() override { unmap_or_log(); }

    /// Throws unless `width` pixels from this position are mapped.
    [[nodiscard]] void* at(std::size_t x, std::size_t y, std::size_t z, std::size_t width) const {
        if (!fits(x, width, box.size[0]) || y >= box.size[1] || z >= box.size[2]) [[unlikely]]
            fail(CL_INVALID_VALUE,
                 {"(", x, ", ", y, ", ", z, ") is outside the ", size_text(box.size), " mapped pixels"});
        return static_cast<std::byte*>(data()) + x * box.image->pixel + y * row_pitch + z * slice_pitch;
    }

private:
    void enqueue_unmap(Command& command, void* first) override {
        box.image->writable_mappings -= writable() ? 1 : 0;
        command.enqueue({"transfer", "unmap an image", bytes_}, [&](const Ticket& t) {
            return api::clEnqueueUnmapMemObject(t.queue, box.memory(), first, t.wait_count, t.waits, t.event);
        });
    }
};

} // namespace detail

/// Mapped pixels, or their bytes where the format is chosen at run time. Drivers may pad the rows, so it is not one
/// range. Move-only. It keeps its image and its queue alive, and at its end blocks until every queue sees what was
/// written.
template <class T>
class ImageMapping {
public:
    ImageMapping() = default;
    /// \cond
    explicit ImageMapping(std::unique_ptr<detail::MappedImage> block) noexcept : block_{std::move(block)} {}
    /// \endcond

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

    std::unique_ptr<detail::MappedImage> block_;
};

} // namespace cleat::inline CLEAT_ABI
