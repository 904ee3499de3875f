/// \file
/// The checks that an algorithm makes before anything is enqueued.
#pragma once

#include <cleat/algorithm/detail/algorithm_spec.hpp>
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

/// One range of a call, with what an error message needs to name the range.
struct CheckedRange {
    const char* algorithm;
    const NamedRange& range;
    const Binding* binding;

    [[nodiscard]] std::string role() const {
        return binding ? text({"the snippet's range \"", binding->name, "\""}) : range.operand->role;
    }

    /// Throws unless kernels on the queue may use the range.
    void check_usable(const Queue& queue) const {
        const QueueState& on = Internals::state(queue);
        const Operand& operand = *range.operand;
        const BufferState& buffer = *operand.buffer;
        if (const char* reason = unusable_on(on, buffer))
            fail(CL_INVALID_CONTEXT, {algorithm, ": ", role(), ": ", reason});
        if (const Access access = buffer.options.access; access != Access::read_write && access != range.use)
            fail(CL_INVALID_OPERATION, {algorithm, ": the buffer of ", role(), " is ",
                                        access == Access::read_only ? "read_only" : "write_only"});
        if (const char* reason = operand.array ? operand.array->refusal(queue, can_write(range.use)) : nullptr)
            fail(operand.array->refusal_code(queue), {algorithm, ": ", role(), ": ", reason});
        if (operand.count == 0 || !buffer.has_host_side())
            return;
        // The kernels are given the whole buffer, so the whole buffer is checked.
        const std::size_t alignment = range.element.declared    ? range.element.declared().alignment
                                      : range.element.lanes > 1 ? range.element.size
                                                                : 1;
        if (const Refusal refusal = host_side_refusal(on, buffer, 0, buffer.bytes, alignment);
            refusal.code != CL_SUCCESS)
            fail(refusal.code, {algorithm, ": ", role(), ": ", refusal.reason});
    }

    /// Throws if writing this range could overwrite elements of `other` that the kernels still need.
    void check_no_overlap(const CheckedRange& other) const {
        const Operand &a = *range.operand, &b = *other.range.operand;
        if (!a.region().overlaps(b.region()))
            return;
        const bool elementwise =
            range.pattern == AccessPattern::elementwise && other.range.pattern == AccessPattern::elementwise;
        if ((elementwise && a.region().start() == b.region().start() && a.element.size == b.element.size) ||
            (range.pattern == AccessPattern::after_reads && !other.binding && !can_write(other.range.use)))
            return;
        fail(CL_MEM_COPY_OVERLAP, {algorithm, ": ", other.role(), " and ", role(), " overlap",
                                   elementwise ? "; to work in place, they must be the very same elements" : ""});
    }
};

/// Calls `visit(CheckedRange)` for each range of the call, including the ranges of its snippets.
template <class Visit>
void for_each_range(const AlgorithmSpec& spec, const Visit& visit) {
    for_each_argument(
        spec,
        [&](const NamedRange& range, const Binding* binding) {
            visit(CheckedRange{spec.algorithm, range, binding});
        },
        [](const NamedValue&, const Binding*) {});
}

inline void check_ranges(const AlgorithmSpec& spec, const Queue& queue) {
    for (const Function& function : spec.functions)
        for (const Binding& binding : SnippetAccess::bindings(function.snippet))
            if (binding.writes && function.purpose != Purpose::statements)
                fail(CL_INVALID_OPERATION, {spec.algorithm, ": the snippet is writing \"", binding.name,
                                            "\", which only for_each allows, as other snippets may run twice"});
    for_each_range(spec, [&](const CheckedRange& one) {
        one.check_usable(queue);
        if (can_write(one.range.use))
            for_each_range(spec, [&](const CheckedRange& other) {
                if (other.binding != one.binding || (!one.binding && &other.range != &one.range))
                    one.check_no_overlap(other);
            });
    });
}

} // namespace cleat::inline CLEAT_ABI::detail
