/// \file
/// An image's pixels, seen from the host for the length of a scope.
#pragma once

#include <cleat/memory/image_state.hpp>

#include <span>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// Maps a block, and unmaps it at its end.
class MappedImage {
public:
    const ImageBox box;
    std::byte* data = nullptr;
    std::size_t row_pitch = 0;
    std::size_t slice_pitch = 0;

    MappedImage(Command& command, ImageBox block, Access access)
        : box{std::move(block)}, queue_{command.queue()}, writable_{can_write(access)} {
        check_use(command, *box.image, "map an image", access);
        if (box.count() == 0)
            return;
        const cl_map_flags flags = access == Access::write_only ? CL_MAP_WRITE_INVALIDATE_REGION
                                   : writable_                  ? CL_MAP_READ | CL_MAP_WRITE
                                                                : CL_MAP_READ;
        command.enqueue({"transfer", "map an image", box.bytes()}, [&](const Ticket& t) {
            cl_int code = CL_SUCCESS;
            data = static_cast<std::byte*>(api::clEnqueueMapImage(
                t.queue, box.memory(), t.blocking, flags, box.origin.values().data(), box.size.values().data(),
                &row_pitch, &slice_pitch, t.wait_count, t.waits, t.event, &code));
            return code;
        });
        // A 1D array's layers are its rows here, and its slices to the driver.
        if (box.image->shape->type == CL_MEM_OBJECT_IMAGE1D_ARRAY && slice_pitch != 0)
            row_pitch = slice_pitch;
        if (box.image->shape->axes() < 3)
            slice_pitch = 0;
        if (command.is_async())
            mapped_ = command.event();
        box.image->writable_mappings += writable_ ? 1 : 0;
    }
    MappedImage(const MappedImage&) = delete;
    MappedImage& operator=(const MappedImage&) = delete;

    ~MappedImage() {
        try {
            unmap();
        } catch (const std::exception& error) {
            log(LogLevel::warn, {error.what()});
        }
    }

    /// Throws unless `width` pixels from this position are mapped.
    [[nodiscard]] void* at(std::size_t x, std::size_t y, std::size_t z, std::size_t width) const {
        if (!fits(x, width, box.size[0]) || y >= box.size[1] || z >= box.size[2]) [[unlikely]]
            fail(CL_INVALID_VALUE,
                 {"(", x, ", ", y, ", ", z, ") is outside the ", size_text(box.size), " mapped pixels"});
        return data + x * box.image->pixel + y * row_pitch + z * slice_pitch;
    }

    void unmap() {
        void* const address = std::exchange(data, nullptr);
        if (!address)
            return;
        box.image->writable_mappings -= writable_ ? 1 : 0;
        Command command{queue_};
        if (mapped_)
            command.wait_for(mapped_);
        command.enqueue({"transfer", "unmap an image", box.bytes()}, [&](const Ticket& t) {
            return api::clEnqueueUnmapMemObject(t.queue, box.memory(), address, t.wait_count, t.waits, t.event);
        });
        // A future that is dropped early was never written through, and must not block.
        if (!mapped_ || mapped_.status() == EventStatus::complete)
            command.settle();
    }

private:
    Queue queue_;
    bool writable_;
    Event mapped_;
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
    [[nodiscard]] T* data() const { return static_cast<T*>(static_cast<void*>(block().data)); }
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
