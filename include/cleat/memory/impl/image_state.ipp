#pragma once

#include <cleat/memory/detail/flags.hpp>
#include <cleat/memory/detail/image/image_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::string size_text(const Extent& size) { return size_text(size.values(), size.dimensions()); }

CLEAT_INLINE std::string describe(const ImageState& state) {
    return text({"Image (", state.shape->name, ") of ", size_text(state.size), " ", to_string(state.format)});
}

CLEAT_INLINE ImageBox inner_box(const ImageBox& outer, const Offset& origin, const Extent& size) {
    if (size.dimensions() == 0)
        fail(CL_INVALID_VALUE, {"a region of an image needs a size"});
    for (std::size_t axis = 0; axis < 3; ++axis)
        if (!fits(origin[axis], size[axis], outer.size[axis]))
            fail(CL_INVALID_VALUE, {"a region of ", size_text(size), " at (", origin[0], ", ", origin[1], ", ",
                                    origin[2], ") does not fit in ", size_text(outer.size), " pixels"});
    return {outer.image, {outer.origin[0] + origin[0], outer.origin[1] + origin[1], outer.origin[2] + origin[2]}, size};
}

CLEAT_INLINE const char* unusable_on(const QueueState& queue, const ImageState& image) noexcept {
    if (image.raw_context != queue.raw_context) [[unlikely]]
        return of_another_context;
    if (image.acquired_by && !image.acquired_by->load()) [[unlikely]]
        return not_acquired;
    return image.buffer ? unusable_on(queue, *image.buffer) : nullptr;
}

CLEAT_INLINE void check_use(const Command& command, const ImageState& image, const char* action, Access host) {
    if (const char* reason = unusable_on(command.state(), image))
        fail(CL_INVALID_CONTEXT, {"cannot ", action, ": ", reason});
    const Access allowed = image.options.host_access;
    if ((can_read(host) && !can_read(allowed)) || (can_write(host) && !can_write(allowed)))
        fail(CL_INVALID_OPERATION, {"cannot ", action, ": its host_access forbids that"});
}

CLEAT_INLINE void check_same_bytes(const char* action, const Extent& size, std::size_t pixel, const char* other,
                                   std::size_t bytes) {
    if (const std::size_t count = volume(size.values()); bytes != count * pixel) [[unlikely]]
        fail(CL_INVALID_VALUE, {"cannot ", action, ": it has ", size_text(size), " = ", count, " pixels (",
                                count * pixel, " bytes) and the ", other, " has ", bytes / pixel, " (", bytes,
                                " bytes); use region() for a part, or a RectLayout for padded rows"});
}

} // namespace cleat::inline CLEAT_ABI::detail
