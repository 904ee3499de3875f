#pragma once

#include <cleat/memory/detail/buffer/direct_transfer.hpp>
#include <cleat/memory/detail/buffer/rect_transfer.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE RectSide plan_side(const char* side, const Extent& size, const RectLayout& layout, RectSpace space,
                                std::size_t element) {
    const std::size_t row = layout.row_pitch != 0 ? std::size_t{layout.row_pitch} : size[0];
    const std::size_t slice =
        layout.slice_pitch != 0 ? std::size_t{layout.slice_pitch} : saturating_multiply(row, size[1]);
    if (!fits(layout.origin[0], size[0], row))
        fail(CL_INVALID_VALUE, {"a rectangle ", size[0], " wide at column ", layout.origin[0], " does not fit the ",
                                side, "'s row_pitch of ", row});
    const bool sliced = size[2] > 1 || layout.origin[2] != 0 || layout.slice_pitch != 0;
    if (sliced && (slice % row != 0 || !fits(layout.origin[1], size[1], slice / row)))
        fail(CL_INVALID_VALUE, {"the ", side, "'s slice_pitch of ", slice, " must be whole rows of ", row,
                                ", at least ", saturating_add(layout.origin[1], size[1]), " of them"});
    const auto index = [&](std::size_t x, std::size_t y, std::size_t z) {
        return saturating_add(x, saturating_add(saturating_multiply(y, row), saturating_multiply(z, slice)));
    };
    const std::size_t first = index(layout.origin[0], layout.origin[1], layout.origin[2]);
    const std::size_t end = saturating_add(first, index(size[0], size[1] - 1, size[2] - 1));
    if (end > space.count)
        fail(CL_INVALID_VALUE, {"a rectangle of ", size_text(size.values(), size.dimensions()), " ends at element ",
                                end, ", and the ", side, " has ", space.count});
    const std::size_t start = space.base / element + first;
    const std::size_t in_slice = sliced ? start % slice : start;
    return {{in_slice % row * element + space.base % element, in_slice / row, sliced ? start / slice : 0},
            row * element,
            slice * element};
}

CLEAT_INLINE RectPlan plan_rect(const Rect& rect, RectSpace from, RectSpace to, std::size_t element) {
    if (rect.size.dimensions() == 0)
        fail(CL_INVALID_VALUE, {"a Rect needs a size"});
    if (volume(rect.size.values()) == 0)
        return {};
    return {{rect.size[0] * element, rect.size[1], rect.size[2]},
            plan_side("source", rect.size, rect.from, from, element),
            plan_side("destination", rect.size, rect.to, to, element),
            volume(rect.size.values()) * element};
}

/// Returns a description of the same bytes that leaves out the row or slice pitch if the block has only one row or
/// slice.
inline RectSide without_unused_pitches(RectSide side, const Size3& region) {
    if (region[2] > 1)
        return side;
    const std::size_t row = side.origin[1] + side.origin[2] * (side.slice_pitch / side.row_pitch);
    return region[1] > 1 ? RectSide{{side.origin[0], row, 0}, side.row_pitch}
                         : RectSide{{side.origin[0] + row * side.row_pitch, 0, 0}};
}

inline std::size_t first_byte(const RectSide& side) {
    return side.origin[0] + side.origin[1] * side.row_pitch + side.origin[2] * side.slice_pitch;
}

/// Returns where a row of the block starts. The rows are numbered through all the slices.
inline std::size_t row_start(const RectSide& side, const Size3& region, std::size_t row) {
    return first_byte(side) + row % region[1] * side.row_pitch + row / region[1] * side.slice_pitch;
}

/// Whether the two sides share a byte, if they are in one buffer. The rows of each side are in ascending order.
inline bool sides_overlap(const RectPlan& plan) {
    const std::size_t rows = plan.region[1] * plan.region[2];
    for (std::size_t from_row = 0, to_row = 0; from_row < rows && to_row < rows;) {
        const std::size_t from = row_start(plan.from, plan.region, from_row),
                          to = row_start(plan.to, plan.region, to_row);
        if (from < to + plan.region[0] && to < from + plan.region[0])
            return true;
        ++(from < to ? from_row : to_row);
    }
    return false;
}

CLEAT_INLINE void check_rows(const Command& command, const Region& memory, const RectSide& side, const Size3& region,
                             Access use, const char* action) {
    const auto row_at = [&](std::size_t row) {
        return Region{memory.buffer, row_start(side, region, row) - memory.buffer->origin, region[0], 1};
    };
    if (memory.buffer->root().writable_mappings.any())
        for (std::size_t row = 0; row < region[1] * region[2]; ++row)
            check_unmapped(row_at(row), action);
    note_transfer(command, row_at(0), use, action);
}

inline RectPlan for_driver(const Command& command, const RectPlan& plan) {
    if (!command.state().quirks.pitches_must_fit)
        return plan;
    return {plan.region, without_unused_pitches(plan.from, plan.region), without_unused_pitches(plan.to, plan.region),
            plan.bytes};
}

CLEAT_INLINE void enqueue_write(Command& command, const Region& memory, const void* host, const RectPlan& asked) {
    if (asked.bytes == 0)
        return;
    check_rows(command, memory, asked.to, asked.region, Access::write_only, "write a rectangle");
    cl_mem to = memory.root_memory();
    const RectPlan plan = for_driver(command, asked);
    const Label label{CommandKind::transfer, "write a rectangle", plan.bytes, Wait::for_device, false, memory.record()};
    enqueue_with_room(command, label, [&](const auto& t) {
        const char* const row = static_cast<const char*>(host) + first_byte(asked.from);
        if (plan.bytes == plan.region[0] && is_copied_early(t, command.state(), plan.bytes, row))
            return write_in_order(t, command.state(), to, first_byte(asked.to), plan.bytes, row);
        return api::clEnqueueWriteBufferRect(t.queue, to, t.blocking, plan.to.origin.data(), plan.from.origin.data(),
                                             plan.region.data(), plan.to.row_pitch, plan.to.slice_pitch,
                                             plan.from.row_pitch, plan.from.slice_pitch, host, t.wait_count, t.waits,
                                             t.event);
    });
}

CLEAT_INLINE void enqueue_read(Command& command, const Region& memory, void* host, const RectPlan& asked) {
    if (asked.bytes == 0)
        return;
    check_rows(command, memory, asked.from, asked.region, Access::read_only, "read a rectangle");
    cl_mem from = memory.root_memory();
    const RectPlan plan = for_driver(command, asked);
    const Label label{CommandKind::transfer, "read a rectangle", plan.bytes, Wait::for_host, false, memory.record()};
    enqueue_with_room(command, label, [&](const auto& t) {
        return api::clEnqueueReadBufferRect(t.queue, from, t.blocking, plan.from.origin.data(), plan.to.origin.data(),
                                            plan.region.data(), plan.from.row_pitch, plan.from.slice_pitch,
                                            plan.to.row_pitch, plan.to.slice_pitch, host, t.wait_count, t.waits,
                                            t.event);
    });
}

/// Returns false if the driver takes the two sides for overlapping, and throws for its other errors.
inline bool try_copy_rectangle(Command& command, const BufferState& source, const BufferState& destination,
                               const RectPlan& asked) {
    cl_mem from = source.root().handle.get(), to = destination.root().handle.get();
    const RectPlan plan = for_driver(command, asked);
    const Label label{CommandKind::transfer, "copy a rectangle",      plan.bytes, Wait::none, false,
                      source.record.get(),   destination.record.get()};
    const cl_int code = try_enqueue_with_room(command, label, [&](const auto& t) {
        return api::clEnqueueCopyBufferRect(t.queue, from, to, plan.from.origin.data(), plan.to.origin.data(),
                                            plan.region.data(), plan.from.row_pitch, plan.from.slice_pitch,
                                            plan.to.row_pitch, plan.to.slice_pitch, t.wait_count, t.waits, t.event);
    });
    if (code != CL_SUCCESS && (code != CL_MEM_COPY_OVERLAP || from != to))
        fail(code, {"cannot ", label.title(), " (", plan.bytes, " bytes)"});
    return code == CL_SUCCESS;
}

CLEAT_INLINE void enqueue_copy(Command& command, const Region& from, const Region& to, const RectPlan& plan) {
    if (plan.bytes == 0)
        return;
    const bool in_one_buffer = from.root_memory() == to.root_memory();
    if (in_one_buffer && sides_overlap(plan))
        fail(CL_MEM_COPY_OVERLAP, {"cannot copy a rectangle within one buffer: the two overlap"});
    check_rows(command, from, plan.from, plan.region, Access::read_only, "copy a rectangle");
    check_rows(command, to, plan.to, plan.region, Access::write_only, "copy to a rectangle");
    // Within one buffer, drivers take only equal pitches, and some see an overlap where there is none.
    const bool pitches_match = plan.from.row_pitch == plan.to.row_pitch && plan.from.slice_pitch == plan.to.slice_pitch;
    if ((!in_one_buffer || pitches_match) && try_copy_rectangle(command, *from.buffer, *to.buffer, plan))
        return;
    const auto between = create_unchecked_buffer(from.buffer->context, plan.bytes, 1);
    const RectSide tight{{}, plan.region[0], plan.region[0] * plan.region[1]};
    const ExclusiveScope scope{command.state()};
    try_copy_rectangle(command, *from.buffer, *between, {plan.region, plan.from, tight, plan.bytes});
    try_copy_rectangle(command, *between, *to.buffer, {plan.region, tight, plan.to, plan.bytes});
}

} // namespace cleat::inline CLEAT_ABI::detail
