/// \file
/// The shapes that an image can have.
#pragma once

#include <cleat/core/object.hpp>
#include <cleat/memory/image_types.hpp>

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

} // namespace cleat::inline CLEAT_ABI::detail
