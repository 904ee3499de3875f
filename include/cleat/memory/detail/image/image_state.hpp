/// \file
/// What is known of an image, whatever its pixel type, and the checks that all its commands share.
#pragma once

#include <cleat/memory/detail/buffer/buffer_state.hpp>
#include <cleat/memory/image_types.hpp>
#include <cleat/memory/pixel.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct ImageShape {
    std::size_t dimensions;
    ImageKind kind;
    cl_mem_object_type type;
    std::string_view name;
    cl_device_info limits[3]; ///< The query for each axis's limit.

    [[nodiscard]] constexpr std::size_t axes() const { return dimensions + (kind == ImageKind::array ? 1 : 0); }
};

// clang-format off
inline constexpr ImageShape image_shapes[] = {
    {1, ImageKind::plain,  CL_MEM_OBJECT_IMAGE1D,        "image1d_t",        {CL_DEVICE_IMAGE2D_MAX_WIDTH}},
    {1, ImageKind::buffer, CL_MEM_OBJECT_IMAGE1D_BUFFER, "image1d_buffer_t", {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE}},
    {1, ImageKind::array,  CL_MEM_OBJECT_IMAGE1D_ARRAY,  "image1d_array_t",
     {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE}},
    {2, ImageKind::plain,  CL_MEM_OBJECT_IMAGE2D,        "image2d_t",
     {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT}},
    {2, ImageKind::array,  CL_MEM_OBJECT_IMAGE2D_ARRAY,  "image2d_array_t",
     {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE}},
    {3, ImageKind::plain,  CL_MEM_OBJECT_IMAGE3D,        "image3d_t",
     {CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_DEPTH}}};
// clang-format on

/// Returns the shape's index in `image_shapes`, or the table's size if OpenCL has no such image.
constexpr std::size_t shape_index(std::size_t dimensions, ImageKind kind) {
    std::size_t index = 0;
    while (index < std::size(image_shapes) &&
           (image_shapes[index].dimensions != dimensions || image_shapes[index].kind != kind))
        ++index;
    return index;
}

struct ImageState {
    Context context;
    cl_context raw_context = nullptr;
    std::shared_ptr<void> owner;         ///< An OpenGL texture that must outlive the handle, if any.
    std::shared_ptr<BufferState> buffer; ///< The buffer whose memory the image uses, if any.
    Handle<cl_mem> handle;
    const ImageShape* shape = nullptr;
    ImageFormat format;
    Extent size;
    std::size_t pixel = 0; ///< The size of a pixel in bytes.
    MemoryOptions options;
    Allocation allocation;
    std::atomic<int> writable_mappings{0};
    const std::atomic<const void*>* acquired_by = nullptr; ///< As in `BufferState`.

    /// Null if cleat did not allocate the image.
    [[nodiscard]] MemoryRecord* record() const noexcept {
        return (buffer ? buffer->record : allocation.record()).get();
    }
};

std::string size_text(const Extent& size);
std::string describe(const ImageState& state);

/// A block of an image's pixels.
struct ImageBox {
    std::shared_ptr<ImageState> image;
    Offset origin;
    Extent size;

    [[nodiscard]] cl_mem memory() const noexcept { return image->handle.get(); }
    [[nodiscard]] std::size_t count() const noexcept { return volume(size.values()); }
    [[nodiscard]] std::size_t bytes() const noexcept { return count() * image->pixel; }
};

/// Returns a block within `outer`; `origin` is relative to the corner of `outer`. Throws if the block does not fit.
ImageBox inner_box(const ImageBox& outer, const Offset& origin, const Extent& size);

/// Returns the reason why the queue cannot use the image, or null if it can.
const char* unusable_on(const QueueState& queue, const ImageState& image) noexcept;

/// Throws unless the command may use the image, and the host may access it as `host` says.
void check_use(const Command& command, const ImageState& image, const char* action, Access host = Access::none);

/// If `T` is a typed pixel, throws unless `format` is the format of `T`.
template <class T>
void check_format(const char* action, const ImageFormat& format) {
    if constexpr (TypedPixel<T>)
        if (format != T::format)
            fail(CL_IMAGE_FORMAT_MISMATCH, {"cannot ", action, ": its format is ", to_string(format),
                                            " and the pixel type's is ", to_string(T::format)});
}

void check_same_bytes(const char* action, const Extent& size, std::size_t pixel, const char* other, std::size_t bytes);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/image_state.ipp>
#endif
