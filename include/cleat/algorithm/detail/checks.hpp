/// \file
/// The checks that an algorithm makes before anything is enqueued.
#pragma once

#include <cleat/algorithm/detail/arguments.hpp>
#include <cleat/algorithm/detail/type_text.hpp>
#include <cleat/workspace/detail/array_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

inline void check_same_count(const char* algorithm, const Operand& a, const Operand& b) {
    if (a.count != b.count)
        fail(CL_INVALID_VALUE, {algorithm, ": there are ", a.count, " elements in ", a.role, " and ", b.count, " in ",
                                b.role, "; use slice() for a part"});
}

/// Throws unless the element type of `integers` can hold `highest`.
inline void check_index_width(const char* algorithm, const Operand& integers, std::size_t highest) {
    if (std::cmp_greater(std::bit_width(highest), 8 * integers.element.size - (integers.element.is_signed() ? 1U : 0U)))
        fail(CL_INVALID_VALUE, {algorithm, ": ", plain_name(integers.element), " is too narrow for ", integers.role,
                                ", which must reach ", highest});
}

/// Returns the highest index of `count` elements, or 0 if there are none.
constexpr std::size_t last_index(std::size_t count) { return count - (count != 0 ? 1 : 0); }

/// Returns the range's name for messages.
inline std::string role_of(const RangeArgument& range) {
    return (range.binding ? text({"the snippet's range \"", range.binding->name, "\""}) : range.operand.role) +
           quoted_name(range.operand.buffer->record.get());
}

/// Throws unless kernels on the queue may use the range.
inline void check_usable(const char* algorithm, const Queue& queue, const RangeArgument& range) {
    const QueueState& on = Internals::state(queue);
    const Operand& operand = range.operand;
    const BufferState& buffer = *operand.buffer;
    if (const char* reason = unusable_on(on, buffer))
        fail(CL_INVALID_CONTEXT, {algorithm, ": ", role_of(range), ": ", reason});
    if (const Access access = buffer.options.access; access != Access::read_write && access != range.access)
        fail(CL_INVALID_OPERATION, {algorithm, ": the buffer of ", role_of(range), " is ",
                                    access == Access::read_only ? "read_only" : "write_only"});
    if (const char* reason = operand.array ? operand.array->refusal(queue, can_write(range.access)) : nullptr)
        fail(operand.array->refusal_code(queue), {algorithm, ": ", role_of(range), ": ", reason});
    if (range.bytes == 0 || !buffer.has_host_side())
        return;
    // The kernels are given the whole buffer, so the whole buffer is checked.
    const std::size_t alignment = range.is_packed           ? 1
                                  : range.element.declared  ? range.element.declared().alignment
                                  : range.element.lanes > 1 ? range.element.size
                                                            : 1;
    if (const Refusal refusal = host_side_refusal(on, buffer, 0, buffer.bytes, alignment); refusal.code != CL_SUCCESS)
        fail(refusal.code, {algorithm, ": ", role_of(range), ": ", refusal.reason});
}

inline Overlap overlap_of(const RangeArgument& a, const RangeArgument& b) {
    if (!a.hull().overlaps(b.hull()))
        return Overlap::none;
    if (a.footprint || b.footprint)
        return (a.footprint ? a.footprint : b.footprint)->compare(a, b);
    return a.hull().start() == b.hull().start() && a.pitch == b.pitch ? Overlap::same_positions : Overlap::other;
}

/// Throws if writing `written` could overwrite elements of `other` that the kernels still need.
inline void check_no_overlap(const char* algorithm, const RangeArgument& written, const RangeArgument& other) {
    if (!can_write(written.access) || written.origin == other.origin)
        return;
    const Overlap overlap = overlap_of(written, other);
    const bool is_read = !can_write(other.access) && !other.binding;
    const bool elementwise =
        is_read && written.pattern == AccessPattern::elementwise && other.pattern == AccessPattern::elementwise;
    if (overlap == Overlap::none || (elementwise && overlap == Overlap::same_positions) ||
        (is_read && written.pattern == AccessPattern::after_reads))
        return;
    fail(CL_MEM_COPY_OVERLAP, {algorithm, ": ", role_of(other), " and ", role_of(written), " overlap",
                               elementwise ? "; to work in place, they must be the very same elements" : ""});
}

} // namespace cleat::inline CLEAT_ABI::detail
