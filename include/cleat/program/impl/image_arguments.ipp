#pragma once

#include <cleat/program/detail/launch/set_buffer.hpp>
#include <cleat/program/image_arguments.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void set_image(const ArgumentSlot& slot, const ImageState& image) {
    if (const char* reason = unusable_on(Internals::state(slot.queue()), image)) [[unlikely]]
        slot.refuse(reason, CL_INVALID_CONTEXT);
    if (image.writable_mappings.load(std::memory_order_relaxed) != 0 ||
        (image.buffer && image.buffer->root().writable_mappings.any() &&
         image.buffer->root().writable_mappings.overlap(image.buffer->origin, image.buffer->bytes))) [[unlikely]]
        slot.refuse("the image is mapped for writing: end the mapping's scope first", CL_INVALID_OPERATION);
    if (const Parameter& parameter = slot.parameter(); parameter.kind == ParameterKind::image) {
        if (can_write(parameter.access) && !can_write(image.options.access)) [[unlikely]]
            slot.refuse("the image is read_only, and the kernel writes it");
        if (can_read(parameter.access) && !can_read(image.options.access)) [[unlikely]]
            slot.refuse("the image is write_only, and the kernel reads it");
        if (parameter.type_name.ends_with("_depth_t") && image.format.order != ChannelOrder::depth &&
            image.format.order != ChannelOrder::depth_stencil) [[unlikely]]
            slot.refuse(text({"got an ", describe(image), ", which holds no depth"}));
    }
    if (MemoryRecord* const memory = image.record())
        BufferSetter::note_memory(slot, *memory);
    cl_mem raw = image.handle.get();
    slot.set_bytes(&raw, sizeof(cl_mem));
}

} // namespace cleat::inline CLEAT_ABI::detail
