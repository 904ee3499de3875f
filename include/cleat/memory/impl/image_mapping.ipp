#pragma once

#include <cleat/memory/image_mapping.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE MappedImage::MappedImage(Command& command, ImageBox block, Access access)
    : MappedMemory{command, block.bytes(), access, unmap_as<MappedImage>}, box{std::move(block)} {
    check_use(command, *box.image, "map an image", access);
    if (bytes_ == 0)
        return;
    const bool has_layers_as_rows = box.image->shape->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    const std::size_t extra_layers = has_layers_as_rows && command.state().quirks.maps_first_layers ? box.origin[1] : 0;
    const Size3 origin{box.origin[0], box.origin[1] - extra_layers, box.origin[2]};
    const Size3 size{box.size[0], box.size[1] + extra_layers, box.size[2]};
    const cl_map_flags use = extra_layers != 0 && access == Access::write_only ? CL_MAP_WRITE : flags();
    void* first = nullptr;
    enqueue_map(command, "map an image", box.image->record(), first, [&](const Ticket& t) {
        cl_int code = CL_SUCCESS;
        first = api::clEnqueueMapImage(t.queue, box.memory(), t.blocking, use, origin.data(), size.data(), &row_pitch,
                                       &slice_pitch, t.wait_count, t.waits, t.event, &code);
        return code;
    });
    // The driver reports the layers of a 1D array as slices, and cleat presents them as rows.
    if (has_layers_as_rows && slice_pitch != 0)
        row_pitch = slice_pitch;
    skipped_bytes_ = extra_layers * row_pitch;
    if (box.image->shape->axes() < 3)
        slice_pitch = 0;
    if (record_map(command, first))
        box.image->writable_mappings += writable() ? 1 : 0;
}

CLEAT_INLINE void MappedImage::enqueue_unmap(Command& command, void* first, Wait wait) {
    box.image->writable_mappings -= is_recorded_ && writable() ? 1 : 0;
    command.enqueue({CommandKind::transfer, "unmap an image", bytes_, wait}, [&](const Ticket& t) {
        return api::clEnqueueUnmapMemObject(t.queue, box.memory(), first, t.wait_count, t.waits, t.event);
    });
}

} // namespace cleat::inline CLEAT_ABI::detail
