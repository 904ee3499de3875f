#pragma once

#include <cleat/memory/detail/flags.hpp>
#include <cleat/memory/detail/image/create_image.hpp>
#include <cleat/memory/detail/image/image_transfer.hpp>
#include <cleat/memory/detail/out_of_memory.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE PixelLayout plan_pixels(const char* action, const ImageBox& box, const char* other, std::size_t bytes,
                                     const RectLayout* layout) {
    const std::size_t pixel = box.image->pixel;
    if (!layout)
        check_same_bytes(action, box.size, pixel, other, bytes);
    if (box.count() == 0)
        return {};
    const RectSide side = plan_side(other, box.size, layout ? *layout : RectLayout{}, {bytes / pixel, 0}, pixel);
    return {side.origin[0] + side.origin[1] * side.row_pitch + side.origin[2] * side.slice_pitch, side.row_pitch,
            side.slice_pitch};
}

/// Returns the slice pitch that the driver expects: the distance between layers for a 1D array, and 0 for an image
/// without slices.
inline std::size_t driver_slice_pitch(const ImageShape& shape, const PixelLayout& layout) {
    return shape.axes() == 3 ? layout.slice_pitch : shape.kind == ImageKind::array ? layout.row_pitch : 0;
}

CLEAT_INLINE void enqueue_write(Command& command, const ImageBox& to, const void* host, const PixelLayout& layout) {
    if (to.count() == 0)
        return;
    const Label label{CommandKind::transfer, "write an image", to.bytes(), Wait::for_device, false, to.image->record()};
    enqueue_with_room(command, label, [&](const Ticket& t) {
        return api::clEnqueueWriteImage(t.queue, to.memory(), t.blocking, to.origin.values().data(),
                                        to.size.values().data(), layout.row_pitch,
                                        driver_slice_pitch(*to.image->shape, layout),
                                        static_cast<const char*>(host) + layout.offset, t.wait_count, t.waits, t.event);
    });
}

CLEAT_INLINE void enqueue_read(Command& command, const ImageBox& from, void* host, const PixelLayout& layout) {
    if (from.count() == 0)
        return;
    const Label label{CommandKind::transfer, "read an image", from.bytes(),
                      Wait::for_host,        false,           from.image->record()};
    enqueue_with_room(command, label, [&](const Ticket& t) {
        return api::clEnqueueReadImage(t.queue, from.memory(), t.blocking, from.origin.values().data(),
                                       from.size.values().data(), layout.row_pitch,
                                       driver_slice_pitch(*from.image->shape, layout),
                                       static_cast<char*>(host) + layout.offset, t.wait_count, t.waits, t.event);
    });
}

inline void fill_pixels(Command& command, const ImageBox& to, const Colour& colour) {
    alignas(16) const Colour vector = colour; // drivers read the colour as one aligned vector
    prepare_fill(command);
    const Label label{CommandKind::transfer, "fill an image", to.bytes(), Wait::none, false, to.image->record()};
    enqueue_with_room(command, label, [&](const Ticket& t) {
        return api::clEnqueueFillImage(t.queue, to.memory(), vector.data(), to.origin.values().data(),
                                       to.size.values().data(), t.wait_count, t.waits, t.event);
    });
}

/// Whether the image is a 1D image over a buffer. PoCL 3.1 crashes when it copies or fills such an image, so those
/// commands act on the buffer instead.
inline bool is_buffer_image(const ImageBox& box) { return box.image->buffer && box.image->shape->dimensions == 1; }

/// Returns the part of the buffer that holds a block of a 1D image over that buffer.
inline Region buffer_region(const ImageBox& box) {
    return {box.image->buffer, box.origin[0] * box.image->pixel, box.bytes(), box.image->pixel};
}

inline bool is_1d_array(const ImageBox& box) { return box.image->shape->type == CL_MEM_OBJECT_IMAGE1D_ARRAY; }

inline bool needs_copy_by_layer(const Command& command, const ImageBox& box) {
    return command.state().quirks.layers_copy_singly && is_1d_array(box);
}

inline void copy_pixels(Command& command, const ImageBox& from, const ImageBox& to) {
    const ExclusiveScope scope{command.state()};
    const bool by_layer = needs_copy_by_layer(command, from) != needs_copy_by_layer(command, to);
    const Size3 piece{from.size[0], by_layer ? 1 : from.size[1], from.size[2]};
    const Label label{.kind = CommandKind::transfer,
                      .name = "copy an image",
                      .amount = volume(piece) * from.image->pixel,
                      .memory = from.image->record(),
                      .destination = to.image->record()};
    for (std::size_t y = 0; y < from.size[1]; y += piece[1]) {
        const Size3 source{from.origin[0], from.origin[1] + y, from.origin[2]};
        const Size3 destination{to.origin[0], to.origin[1] + y, to.origin[2]};
        enqueue_with_room(command, label, [&](const Ticket& t) {
            return api::clEnqueueCopyImage(t.queue, from.memory(), to.memory(), source.data(), destination.data(),
                                           piece.data(), t.wait_count, t.waits, t.event);
        });
    }
}

/// Creates a temporary image with the format and access of `like`, for a command to pass pixels through.
inline ImageBox scratch_image(const ImageState& like, const Extent& size) {
    const ImageShape& plain = image_shapes[shape_index(size.dimensions(), ImageKind::plain)];
    ImageBox box{plan_image(like.context, plain, like.format, size, like.options), {}, size};
    create_image(*box.image, to_flags({.access = like.options.access}));
    return box;
}

CLEAT_INLINE void enqueue_copy(Command& command, const ImageBox& box, const Region& run, const RectLayout* given,
                               Towards towards) {
    const char* action = towards == Towards::buffer ? "copy an image to a buffer" : "copy a buffer to an image";
    if (towards == Towards::buffer)
        check_use(command, *run.buffer, action);
    else
        check_source(command, *run.buffer, action);
    if (const auto& under = box.image->buffer; under && run.overlaps({under, 0, under->bytes, 1}))
        fail(CL_MEM_COPY_OVERLAP, {"cannot ", action, ": the image lies over that buffer"});
    const std::size_t pixel = box.image->pixel;
    if (run.offset % pixel != 0)
        fail(CL_INVALID_VALUE, {"cannot ", action, ": the slice starts at byte ", run.offset,
                                ", which is not a whole number of ", pixel, "-byte pixels"});
    const PixelLayout layout = plan_pixels(action, box, "buffer", run.bytes, given);
    if (box.count() == 0)
        return;
    const Size3 region{box.size[0] * pixel, box.size[1], box.size[2]};
    const RectSide side =
        plan_side("buffer", box.size, given ? *given : RectLayout{}, {run.bytes / pixel, run.start()}, pixel);
    check_rows(command, run, side, region, towards == Towards::buffer ? Access::write_only : Access::read_only, action);
    if (is_buffer_image(box)) {
        const Region part{run.buffer, run.offset + layout.offset, box.bytes(), pixel};
        if (towards == Towards::buffer)
            return enqueue_copy(command, buffer_region(box), part);
        return enqueue_copy(command, part, buffer_region(box));
    }
    const ExclusiveScope scope{command.state()};
    if (needs_copy_by_layer(command, box)) {
        const ImageBox flat = scratch_image(*box.image, {box.size[0], box.size[1]});
        if (towards == Towards::buffer)
            copy_pixels(command, box, flat);
        enqueue_copy(command, flat, run, given, towards);
        if (towards == Towards::image)
            copy_pixels(command, flat, box);
        return;
    }
    if (towards == Towards::buffer && command.state().quirks.scales_copy_offset && (given || run.start() != 0)) {
        const auto between = create_unchecked_buffer(box.image->context, box.count(), pixel);
        const Region all{between, 0, box.bytes(), pixel};
        enqueue_copy(command, box, all, nullptr, towards);
        return enqueue_copy(command, all, run, {region, {{}, region[0], region[0] * region[1]}, side, box.bytes()});
    }
    const bool tight_rows = layout.row_pitch == box.size[0] * pixel;
    const bool tight = tight_rows && layout.slice_pitch == layout.row_pitch * box.size[1];
    const Size3 piece{box.size[0], tight_rows ? box.size[1] : 1, tight ? box.size[2] : 1};
    const Label label{.kind = CommandKind::transfer,
                      .name = action,
                      .amount = volume(piece) * pixel,
                      .memory = towards == Towards::buffer ? box.image->record() : run.record(),
                      .destination = towards == Towards::buffer ? run.record() : box.image->record()};
    for (std::size_t z = 0; z < box.size[2]; z += piece[2]) {
        for (std::size_t y = 0; y < box.size[1]; y += piece[1]) {
            const Size3 origin{box.origin[0], box.origin[1] + y, box.origin[2] + z};
            const std::size_t offset = run.start() + layout.offset + y * layout.row_pitch + z * layout.slice_pitch;
            enqueue_with_room(command, label, [&](const Ticket& t) {
                return towards == Towards::buffer
                           ? api::clEnqueueCopyImageToBuffer(t.queue, box.memory(), run.root_memory(), origin.data(),
                                                             piece.data(), offset, t.wait_count, t.waits, t.event)
                           : api::clEnqueueCopyBufferToImage(t.queue, run.root_memory(), box.memory(), offset,
                                                             origin.data(), piece.data(), t.wait_count, t.waits,
                                                             t.event);
            });
        }
    }
}

inline bool overlap(const ImageBox& a, const ImageBox& b) {
    for (std::size_t axis = 0; axis < 3; ++axis)
        if (a.origin[axis] >= b.origin[axis] + b.size[axis] || b.origin[axis] >= a.origin[axis] + a.size[axis])
            return false;
    return a.memory() == b.memory();
}

CLEAT_INLINE void enqueue_copy(Command& command, const ImageBox& from, const ImageBox& to) {
    check_use(command, *to.image, "copy to an image");
    if (from.image->format != to.image->format)
        fail(CL_IMAGE_FORMAT_MISMATCH, {"cannot copy an image: its format is ", to_string(from.image->format),
                                        " and the destination's is ", to_string(to.image->format)});
    if (from.size != to.size)
        fail(CL_INVALID_VALUE, {"cannot copy an image: it has ", size_text(from.size),
                                " pixels and the destination has ", size_text(to.size), "; use region() for a part"});
    if (from.count() == 0)
        return;
    if (overlap(from, to))
        fail(CL_MEM_COPY_OVERLAP, {"cannot copy ", size_text(from.size), " pixels within one image: the two overlap"});
    if (is_buffer_image(from) && is_buffer_image(to))
        return enqueue_copy(command, buffer_region(from), buffer_region(to));
    if (is_buffer_image(from))
        return enqueue_copy(command, to, buffer_region(from), nullptr, Towards::image);
    if (is_buffer_image(to))
        return enqueue_copy(command, from, buffer_region(to), nullptr, Towards::buffer);
    if (!command.state().quirks.misplaces_layers || !is_1d_array(from) || is_1d_array(to))
        return copy_pixels(command, from, to);
    const auto between = create_unchecked_buffer(from.image->context, from.count(), from.image->pixel);
    const Region all{between, 0, from.bytes(), from.image->pixel};
    const ExclusiveScope scope{command.state()};
    enqueue_copy(command, from, all, nullptr, Towards::buffer);
    enqueue_copy(command, to, all, nullptr, Towards::image);
}

CLEAT_INLINE void enqueue_fill(Command& command, const ImageBox& to, const Colour& colour) {
    if (to.count() == 0)
        return;
    if (!is_buffer_image(to))
        return fill_pixels(command, to, colour);
    // The driver encodes one pixel in a temporary image. Copies then keep doubling that pixel along the buffer.
    const ImageBox one = scratch_image(*to.image, 1);
    const ExclusiveScope scope{command.state()};
    fill_pixels(command, one, colour);
    enqueue_copy(command, one, inner_box(to, 0, 1));
    for (std::size_t done = 1; done < to.count(); done *= 2) {
        const std::size_t count = std::min<std::size_t>(done, to.count() - done);
        enqueue_copy(command, inner_box(to, 0, count), inner_box(to, done, count));
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
