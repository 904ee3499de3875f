#pragma once

#include <cleat/memory/detail/buffer/sub_buffer.hpp>
#include <cleat/memory/detail/flags.hpp>
#include <cleat/memory/detail/image/create_image.hpp>
#include <cleat/memory/detail/out_of_memory.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_SETUP inline std::string device_names(const Context& context) {
    std::string out;
    for (const Device& device : context.devices())
        append(out, {out.empty() ? "" : " or ", device.name()});
    return out;
}

/// Returns the greatest value of a limit among the devices. The specification lets a context create images up to it.
template <class T>
T greatest(const Context& context, cl_device_info name) {
    T most = 0;
    for (const Device& device : context.devices())
        if (const T value = query_or<T>(device.native(), name); value > most)
            most = value;
    return most;
}

inline bool has_images(const Context& context) { return greatest<cl_bool>(context, CL_DEVICE_IMAGE_SUPPORT) != 0; }

CLEAT_INLINE std::vector<ImageFormat> image_formats(const Context& context, const ImageShape& shape, Access access) {
    if (access == Access::none)
        fail(CL_INVALID_VALUE, {"an image's access for kernels cannot be none"});
    static_assert(sizeof(ImageFormat) == sizeof(cl_image_format), "the driver fills in the two fields directly");
    std::vector<ImageFormat> formats;
    if (has_images(context) &&
        !(shape.kind == ImageKind::buffer && Internals::state(context).quirks.images_copy_buffers))
        check(enumerate(formats,
                        [&](cl_uint size, ImageFormat* list, cl_uint* count) {
                            return api::clGetSupportedImageFormats(context.native(), to_flags({.access = access}),
                                                                   shape.type, size,
                                                                   reinterpret_cast<cl_image_format*>(list), count);
                        }),
              "list the image formats");
    return formats;
}

CLEAT_INLINE std::shared_ptr<ImageState> plan_image(const Context& context, const ImageShape& shape,
                                                    const ImageFormat& format, const Extent& size,
                                                    const MemoryOptions& options) {
    if (size.dimensions() != shape.axes())
        fail(CL_INVALID_IMAGE_SIZE, {"an ", shape.name, " needs ", shape.axes(), " sizes: got ", size.dimensions()});
    if (!has_images(context))
        fail(CL_INVALID_OPERATION, {"cannot create an image: images are not supported by ", device_names(context)});
    if (!contains(image_formats(context, shape, options.access), format))
        fail(CL_IMAGE_FORMAT_NOT_SUPPORTED,
             {"cannot create an ", shape.name, ": the format ", to_string(format), " is not supported by ",
              device_names(context), "; supported_formats() lists those that are"});
    Size3 limit{1, 1, 1};
    for (std::size_t axis = 0; axis < shape.axes(); ++axis)
        limit[axis] = greatest<std::size_t>(context, shape.limits[axis]);
    for (std::size_t axis = 0; axis < shape.axes(); ++axis)
        if (size[axis] == 0 || size[axis] > limit[axis])
            fail(CL_INVALID_IMAGE_SIZE,
                 {"cannot create an ", shape.name, " of ", size_text(size), " pixels: ", device_names(context),
                  " allows from 1 pixel to ", size_text(limit, shape.axes())});
    allocation_bytes(context, volume(size.values()), format.pixel_size(), options.flags);
    auto state = share<ImageState>();
    state->context = context;
    state->raw_context = context.native();
    state->shape = &shape;
    state->format = format;
    state->size = size;
    state->pixel = format.pixel_size();
    state->options = options;
    return state;
}

CLEAT_INLINE void create_image(ImageState& image, cl_mem_flags flags, const void* host, std::size_t row_pitch) {
    check_driver_usable();
    const ImageShape& shape = *image.shape;
    const cl_image_format format{static_cast<cl_uint>(image.format.order), static_cast<cl_uint>(image.format.type)};
    cl_image_desc description{};
    description.image_type = shape.type;
    description.image_width = image.size[0];
    description.image_height = shape.dimensions > 1 ? image.size[1] : 0;
    description.image_depth = shape.dimensions > 2 ? image.size[2] : 0;
    description.image_array_size = shape.kind == ImageKind::array ? image.size[shape.dimensions] : 0;
    description.image_row_pitch = row_pitch;
    description.buffer = image.buffer ? image.buffer->handle.get() : nullptr;
    for (MemoryRecovery recovery;;) {
        cl_int code = CL_SUCCESS;
        image.handle =
            Handle{api::clCreateImage(image.raw_context, flags, &format, &description, const_cast<void*>(host), &code)};
        if (code == CL_SUCCESS)
            break;
        const std::string failure = text({"cannot create an ", describe(image), " on ", device_names(image.context)});
        if (!means_no_room(code) || image.buffer)
            fail(code, {failure});
        recovery.make_room(image.context, code, volume(image.size.values()) * image.pixel, failure);
    }
    if (image.pixel == 0)
        image.pixel = query<CL_IMAGE_ELEMENT_SIZE>(image.handle.get());
    if (!image.buffer)
        image.allocation = {Internals::state(image.context).memory,
                            new_record(volume(image.size.values()) * image.pixel, "an image")};
}

CLEAT_INLINE std::size_t known_pixel_size(const ImageFormat& format) {
    if (format.pixel_size() == 0)
        fail(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
             {"the size of a ", to_string(format), " pixel is not known: create the image empty, then write to it"});
    return format.pixel_size();
}

CLEAT_INLINE std::shared_ptr<ImageState> image_over(const std::shared_ptr<BufferState>& buffer, const ImageShape& shape,
                                                    const ImageFormat& format, const Extent& size,
                                                    std::size_t row_pitch) {
    const Quirks& quirks = Internals::state(buffer->context).quirks;
    if (quirks.images_copy_buffers || (quirks.images_ignore_origin && buffer->origin != 0))
        fail(CL_INVALID_OPERATION,
             {"cannot create an image over a ", quirks.images_copy_buffers ? "buffer" : "sub-buffer",
              ": the driver of ", device_names(buffer->context), " would give it other memory; use copy_from()"});
    const std::size_t pixel = known_pixel_size(format);
    auto image = plan_image(buffer->context, shape, format, size, buffer->options);
    image->buffer = buffer;
    buffer->record->root().is_exposed = true;
    note_unseen_use(*buffer);
    if (shape.dimensions == 2) {
        const auto alignment = greatest<cl_uint>(buffer->context, later::device_image_pitch_alignment);
        row_pitch = row_pitch != 0 ? row_pitch : size[0];
        if (alignment == 0)
            fail(CL_INVALID_OPERATION, {"a 2D image over a buffer (cl_khr_image2d_from_buffer) is not supported by ",
                                        device_names(buffer->context), "; use copy_from()"});
        if (row_pitch < size[0] || row_pitch % alignment != 0)
            fail(CL_INVALID_IMAGE_DESCRIPTOR, {"a row pitch of ", row_pitch, " pixels must be at least the width of ",
                                               size[0], " and a multiple of ", alignment});
        if (const std::size_t needed = volume({row_pitch, size[1], pixel}); needed > buffer->bytes)
            fail(CL_INVALID_IMAGE_SIZE,
                 {"an ", describe(*image), " needs ", needed, " bytes, and the buffer has ", buffer->bytes});
    }
    allocate_parent({buffer, 0, buffer->bytes, 1});
    create_image(*image, to_flags({.access = buffer->options.access}), nullptr, row_pitch * pixel);
    return image;
}

CLEAT_INLINE std::shared_ptr<ImageState> wrap_image(Handle<cl_mem> handle, const ImageShape& shape) {
    cl_mem raw = handle.get();
    if (query<CL_MEM_TYPE>(raw) != shape.type)
        fail(CL_INVALID_MEM_OBJECT, {"cannot wrap this cl_mem in an Image: it is not an ", shape.name});
    Size3 size{query<CL_IMAGE_WIDTH>(raw), query<CL_IMAGE_HEIGHT>(raw), query<CL_IMAGE_DEPTH>(raw)};
    if (shape.kind == ImageKind::array)
        size[shape.dimensions] = query<CL_IMAGE_ARRAY_SIZE>(raw);
    auto state = share<ImageState>();
    state->context = Context::retain(query<CL_MEM_CONTEXT>(raw));
    state->raw_context = state->context.native();
    state->shape = &shape;
    const cl_image_format format = query<CL_IMAGE_FORMAT>(raw);
    state->format = {ChannelOrder{format.image_channel_order}, ChannelType{format.image_channel_data_type}};
    state->size = shape.axes() == 1   ? Extent{size[0]}
                  : shape.axes() == 2 ? Extent{size[0], size[1]}
                                      : Extent{size[0], size[1], size[2]};
    state->pixel = query<CL_IMAGE_ELEMENT_SIZE>(raw);
    state->options = from_flags(query<CL_MEM_FLAGS>(raw));
    if (cl_mem under = shape.kind == ImageKind::buffer ? query<CL_IMAGE_BUFFER>(raw) : nullptr)
        state->buffer = wrap_buffer(Handle<cl_mem>::retain(under));
    state->handle = std::move(handle);
    return state;
}

} // namespace cleat::inline CLEAT_ABI::detail
