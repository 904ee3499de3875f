/// \file
/// What is known of an image, whatever its pixel type, and the checks that all its commands share.
#pragma once

#include <cleat/memory/buffer_state.hpp>
#include <cleat/memory/pixel.hpp>

namespace cleat::inline CLEAT_ABI {

/// What an `Image` is beside its dimensions.
enum class ImageKind {
    plain,  ///< One image of one to three dimensions.
    array,  ///< Layers of 1D or 2D images. The layer is the last axis of every size and position.
    buffer, ///< A 1D image over a buffer's memory.
};

namespace detail {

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

/// The row's index, or the table's size where OpenCL has no such image.
constexpr std::size_t shape_index(std::size_t dimensions, ImageKind kind) {
    std::size_t index = 0;
    while (index < std::size(image_shapes) &&
           (image_shapes[index].dimensions != dimensions || image_shapes[index].kind != kind))
        ++index;
    return index;
}

struct ImageState {
    static constexpr const char* class_name = "Image";
    Context context;
    cl_context raw_context = nullptr;
    std::shared_ptr<void> owner;         ///< What must outlive the handle: an OpenGL texture.
    std::shared_ptr<BufferState> buffer; ///< The buffer that it lies over, if any.
    Handle<cl_mem> handle;
    const ImageShape* shape = nullptr;
    ImageFormat format;
    Extent size;
    std::size_t pixel = 0; ///< In bytes.
    MemoryOptions options;
    std::atomic<int> writable_mappings{0};
};

CLEAT_COLD inline std::string size_text(const Extent& size) { return size_text(size.values(), size.dimensions()); }

CLEAT_COLD inline std::string describe(const ImageState& state) {
    return text({"Image (", state.shape->name, ") of ", size_text(state.size), " ", to_string(state.format)});
}

/// A block of an image's pixels.
struct ImageBox {
    std::shared_ptr<ImageState> image;
    Offset origin;
    Extent size;

    [[nodiscard]] cl_mem memory() const noexcept { return image->handle.get(); }
    [[nodiscard]] std::size_t count() const noexcept { return volume(size.values()); }
    [[nodiscard]] std::size_t bytes() const noexcept { return count() * image->pixel; }
};

/// A block within another, from that one's corner.
inline ImageBox inner_box(const ImageBox& outer, const Offset& origin, const Extent& size) {
    if (size.dimensions() == 0)
        fail(CL_INVALID_VALUE, {"a region of an image needs a size"});
    for (std::size_t axis = 0; axis < 3; ++axis)
        if (!fits(origin[axis], size[axis], outer.size[axis]))
            fail(CL_INVALID_VALUE, {"a region of ", size_text(size), " at (", origin[0], ", ", origin[1], ", ",
                                    origin[2], ") does not fit in ", size_text(outer.size), " pixels"});
    return {outer.image, {outer.origin[0] + origin[0], outer.origin[1] + origin[1], outer.origin[2] + origin[2]}, size};
}

/// Why this queue cannot use the image; null when it can.
inline const char* unusable_on(const QueueState& queue, const ImageState& image) noexcept {
    if (image.raw_context != queue.raw_context) [[unlikely]]
        return "the image belongs to another context than the queue";
    return image.buffer ? unusable_on(queue, *image.buffer) : nullptr;
}

/// Throws unless the command may use the image, and the host may access it as `host` says.
inline void check_use(const Command& command, const ImageState& image, const char* action, Access host = Access::none) {
    if (const char* reason = unusable_on(command.state(), image))
        fail(CL_INVALID_CONTEXT, {"cannot ", action, ": ", reason});
    const Access allowed = image.options.host_access;
    if ((can_read(host) && !can_read(allowed)) || (can_write(host) && !can_write(allowed)))
        fail(CL_INVALID_OPERATION, {"cannot ", action, ": its host_access forbids that"});
}

/// Where `T` names a format, throws unless it is the image's.
template <class T>
void check_format(const char* action, const ImageFormat& format) {
    if constexpr (TypedPixel<T>)
        if (format != T::format)
            fail(CL_IMAGE_FORMAT_MISMATCH, {"cannot ", action, ": its format is ", to_string(format),
                                            " and the pixel type's is ", to_string(T::format)});
}

inline void check_same_bytes(const char* action, const Extent& size, std::size_t pixel, const char* other,
                             std::size_t bytes) {
    if (const std::size_t count = volume(size.values()); bytes != count * pixel) [[unlikely]]
        fail(CL_INVALID_VALUE, {"cannot ", action, ": it has ", size_text(size), " = ", count, " pixels (",
                                count * pixel, " bytes) and the ", other, " has ", bytes / pixel, " (", bytes,
                                " bytes); use region() for a part, or a RectLayout for padded rows"});
}

} // namespace detail
} // namespace cleat::inline CLEAT_ABI
