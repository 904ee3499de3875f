// Images, backed by host memory. The layers of a 1D array are kept as rows.

#include "entry.hpp"

namespace fake {

using std::size_t;

namespace {

Size3 extent_of(const cl_image_desc& shape) {
    switch (shape.image_type) {
    case CL_MEM_OBJECT_IMAGE1D:
    case CL_MEM_OBJECT_IMAGE1D_BUFFER: return {shape.image_width, 1, 1};
    case CL_MEM_OBJECT_IMAGE1D_ARRAY: return {shape.image_width, shape.image_array_size, 1};
    case CL_MEM_OBJECT_IMAGE2D: return {shape.image_width, shape.image_height, 1};
    case CL_MEM_OBJECT_IMAGE2D_ARRAY: return {shape.image_width, shape.image_height, shape.image_array_size};
    case CL_MEM_OBJECT_IMAGE3D: return {shape.image_width, shape.image_height, shape.image_depth};
    default: throw Failure{CL_INVALID_IMAGE_DESCRIPTOR};
    }
}

Size3 pitch_of(cl_mem_object_type type, size_t pixel, Size3 box, size_t row, size_t slice) {
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY && slice != 0)
        row = slice;
    row = row != 0 ? row : box[0] * pixel;
    require(row >= box[0] * pixel, CL_INVALID_VALUE);
    return {pixel, row, slice != 0 ? slice : row * box[1]};
}

size_t slice_pitch(cl_mem image) {
    if (image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        return image->pitch[1];
    return image->type == CL_MEM_OBJECT_IMAGE3D || image->type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? image->pitch[2] : 0;
}

Size3 box_of(const size_t* region) { return {region[0], region[1], region[2]}; }

std::byte* corner_of(cl_mem image, const size_t* origin, const size_t* region) {
    require(use(image)->type != CL_MEM_OBJECT_BUFFER, CL_INVALID_MEM_OBJECT);
    std::byte* corner = image->data;
    for (size_t axis = 0; axis < 3; ++axis) {
        require(region[axis] > 0 && origin[axis] + region[axis] <= image->extent[axis], CL_INVALID_VALUE);
        corner += origin[axis] * image->pitch[axis];
    }
    return corner;
}

cl_int supported_formats(cl_context context, cl_mem_flags, cl_mem_object_type, cl_uint capacity, cl_image_format* out,
                         cl_uint* number) {
    const bool has_images = use(context)->devices.front()->traits.answers.number(CL_DEVICE_IMAGE_SUPPORT) != 0;
    const auto formats = has_images ? image_formats() : std::vector<cl_image_format>{};
    if (out != nullptr)
        std::copy_n(formats.begin(), std::min<size_t>(capacity, formats.size()), out);
    if (number != nullptr)
        *number = static_cast<cl_uint>(formats.size());
    return CL_SUCCESS;
}

cl_int image_info(cl_mem image, cl_image_info query, size_t capacity, void* out, size_t* size) {
    const Reply reply{capacity, out, size};
    require(use(image)->type != CL_MEM_OBJECT_BUFFER, CL_INVALID_MEM_OBJECT);
    const bool rows_are_layers = image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    const bool is_1d =
        rows_are_layers || image->type == CL_MEM_OBJECT_IMAGE1D || image->type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
    const bool is_array = rows_are_layers || image->type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    switch (query) {
    case CL_IMAGE_FORMAT: return reply.value(image->format);
    case CL_IMAGE_ELEMENT_SIZE: return reply.value(image->pitch[0]);
    case CL_IMAGE_ROW_PITCH: return reply.value(image->pitch[1]);
    case CL_IMAGE_SLICE_PITCH: return reply.value(slice_pitch(image));
    case CL_IMAGE_WIDTH: return reply.value(image->extent[0]);
    case CL_IMAGE_HEIGHT: return reply.value(is_1d ? 0 : image->extent[1]);
    case CL_IMAGE_DEPTH: return reply.value(image->type == CL_MEM_OBJECT_IMAGE3D ? image->extent[2] : 0);
    case CL_IMAGE_ARRAY_SIZE: return reply.value(is_array ? image->shape.image_array_size : 0);
    case CL_IMAGE_BUFFER: return reply.value(image->parent);
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES: return reply.value(cl_uint{0});
    default: return CL_INVALID_VALUE;
    }
}

/// Reads into a `void*`, and writes from a `const void*`.
template <class Host>
cl_int transfer_image(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin,
                      const size_t* region, size_t row, size_t slice, Host* host, cl_uint number, const cl_event* waits,
                      cl_event* event) {
    std::byte* corner = corner_of(image, origin, region);
    const auto work = [=, box = box_of(region),
                       pitch = pitch_of(image->type, image->pitch[0], box_of(region), row, slice)] {
        if constexpr (std::is_const_v<Host>)
            copy_box(corner, image->pitch, static_cast<const std::byte*>(host), pitch, box);
        else
            copy_box(static_cast<std::byte*>(host), pitch, corner, image->pitch, box);
    };
    const cl_command_type type = std::is_const_v<Host> ? CL_COMMAND_WRITE_IMAGE : CL_COMMAND_READ_IMAGE;
    return enqueue(queue, type, {number, waits, event}, {image}, work, blocking);
}

cl_int copy_image(cl_command_queue queue, cl_mem source, cl_mem target, const size_t* source_origin,
                  const size_t* target_origin, const size_t* region, cl_uint number, const cl_event* waits,
                  cl_event* event) {
    const std::byte* from = corner_of(source, source_origin, region);
    std::byte* to = corner_of(target, target_origin, region);
    require(std::memcmp(&source->format, &target->format, sizeof source->format) == 0, CL_IMAGE_FORMAT_MISMATCH);
    const auto work = [=, box = box_of(region)] { copy_box(to, target->pitch, from, source->pitch, box); };
    return enqueue(queue, CL_COMMAND_COPY_IMAGE, {number, waits, event}, {source, target}, work);
}

cl_int copy_with_buffer(cl_command_queue queue, cl_command_type type, cl_mem image, const size_t* origin,
                        const size_t* region, cl_mem buffer, size_t offset, Events events) {
    std::byte* corner = corner_of(image, origin, region);
    const Size3 box = box_of(region);
    const Size3 packed = pitch_of(image->type, image->pitch[0], box, 0, 0);
    require(offset + packed[2] * box[2] <= use(buffer)->size, CL_INVALID_VALUE);
    return enqueue(queue, type, events, {image, buffer}, [=] {
        if (type == CL_COMMAND_COPY_IMAGE_TO_BUFFER)
            copy_box(buffer->data + offset, packed, corner, image->pitch, box);
        else
            copy_box(corner, image->pitch, buffer->data + offset, packed, box);
    });
}

cl_int image_to_buffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t* origin, const size_t* region,
                       size_t offset, cl_uint number, const cl_event* waits, cl_event* event) {
    return copy_with_buffer(queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, image, origin, region, buffer, offset,
                            {number, waits, event});
}

cl_int buffer_to_image(cl_command_queue queue, cl_mem buffer, cl_mem image, size_t offset, const size_t* origin,
                       const size_t* region, cl_uint number, const cl_event* waits, cl_event* event) {
    return copy_with_buffer(queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, image, origin, region, buffer, offset,
                            {number, waits, event});
}

cl_int fill_image(cl_command_queue queue, cl_mem image, const void* colour, const size_t* origin, const size_t* region,
                  cl_uint number, const cl_event* waits, cl_event* event) {
    std::byte* corner = corner_of(image, origin, region);
    Bytes row(region[0] * image->pitch[0]);
    fill(row.data(), row.size(), encode_pixel(image->format, colour));
    const auto work = [=, box = box_of(region)] { copy_box(corner, image->pitch, row.data(), {}, box); };
    return enqueue(queue, CL_COMMAND_FILL_IMAGE, {number, waits, event}, {image}, work);
}

void* map_image(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags, const size_t* origin,
                const size_t* region, size_t* row, size_t* slice, cl_uint number, const cl_event* waits,
                cl_event* event, cl_int*) {
    void* corner = corner_of(image, origin, region);
    require(row != nullptr && (slice != nullptr || slice_pitch(image) == 0), CL_INVALID_VALUE);
    enqueue(queue, CL_COMMAND_MAP_IMAGE, {number, waits, event}, {image}, {}, blocking);
    *row = image->pitch[1];
    if (slice != nullptr)
        *slice = slice_pitch(image);
    return image->mappings.emplace_back(corner);
}

} // namespace

cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format* format, const cl_image_desc* shape,
                    void* host, cl_int*) {
    const DeviceTraits& device = use(context)->devices.front()->traits;
    require(device.answers.number(CL_DEVICE_IMAGE_SUPPORT) != 0, CL_INVALID_OPERATION);
    const Size3 extent = extent_of(*shape);
    require(extent[0] * extent[1] * extent[2] > 0, CL_INVALID_IMAGE_SIZE);
    const size_t pixel = pixel_size(*format);
    const Size3 given = pitch_of(shape->image_type, pixel, extent, shape->image_row_pitch, shape->image_slice_pitch);
    const size_t padded = (extent[0] * pixel + device.row_alignment - 1) / device.row_alignment * device.row_alignment;
    cl_mem buffer = shape->buffer;
    const bool borrows = buffer != nullptr || (flags & CL_MEM_USE_HOST_PTR) != 0;
    const Size3 pitch = borrows ? given : Size3{pixel, padded, padded * extent[1]};
    require(buffer == nullptr || use(buffer)->size >= pitch[2] * extent[2], CL_INVALID_IMAGE_SIZE);

    cl_mem image = make_memory(context, flags, pitch[2] * extent[2], host);
    image->type = shape->image_type;
    image->format = *format;
    image->shape = *shape;
    image->extent = extent;
    image->pitch = pitch;
    if (buffer != nullptr) {
        hold(image, buffer);
        image->parent = buffer;
        image->data = buffer->data;
    }
    if ((flags & CL_MEM_COPY_HOST_PTR) != 0)
        copy_box(image->data, pitch, static_cast<const std::byte*>(host), given, extent);
    return image;
}

void add_images(cl_icd_dispatch& table) {
    FAKE_ENTRY(clCreateImage, create_image);
    FAKE_ENTRY(clGetSupportedImageFormats, supported_formats);
    FAKE_ENTRY(clGetImageInfo, image_info);
    FAKE_ENTRY(clEnqueueReadImage, transfer_image<void>);
    FAKE_ENTRY(clEnqueueWriteImage, transfer_image<const void>);
    FAKE_ENTRY(clEnqueueCopyImage, copy_image);
    FAKE_ENTRY(clEnqueueCopyImageToBuffer, image_to_buffer);
    FAKE_ENTRY(clEnqueueCopyBufferToImage, buffer_to_image);
    FAKE_ENTRY(clEnqueueFillImage, fill_image);
    FAKE_ENTRY(clEnqueueMapImage, map_image);
}

} // namespace fake
