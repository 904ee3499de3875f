/// \file
/// The checks that an algorithm makes before anything is enqueued.
#pragma once

#include <cleat/algorithm/detail/operand.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// One call of an algorithm, whose name its errors give.
struct Call {
    const char* name;
    const Queue& queue;

    /// Throws unless kernels on the queue may use the operand in this way.
    /// With `as_words`, they move its elements in pieces of up to 8 bytes.
    void check(const Operand& operand, Access use, bool as_words = false) const {
        if (operand.bytes.context().native() != queue.context().native())
            fail(CL_INVALID_CONTEXT, {name, ": the buffer of ", operand.role, " is of another context than the queue"});
        if (const Access access = operand.bytes.options().access; access != Access::read_write && access != use)
            fail(CL_INVALID_OPERATION, {name, ": the buffer of ", operand.role, " is ",
                                        access == Access::read_only ? "read_only" : "write_only"});
        const QueueState& on = Internals::state(queue);
        const BufferState& buffer = Internals::state(operand.bytes);
        if (const char* reason = unusable_on(on, buffer))
            fail(CL_INVALID_CONTEXT, {name, ": ", operand.role, ": ", reason});
        // The kernels are given the whole buffer.
        const std::size_t alignment = operand.type.lanes > 1 && !as_words ? operand.type.size : 1;
        if (const Refusal refusal = host_side_refusal(on, buffer, 0, buffer.bytes, alignment);
            refusal.code != CL_SUCCESS && operand.count != 0)
            fail(refusal.code, {name, ": ", operand.role, ": ", refusal.reason});
    }

    void check_same_count(const Operand& a, const Operand& b) const {
        if (a.count != b.count)
            fail(CL_INVALID_VALUE, {name, ": there are ", a.count, " elements in ", a.role, " and ", b.count, " in ",
                                    b.role, "; use slice() for a part"});
    }

    void check_apart(const Operand& a, const Operand& b, const char* advice = "") const {
        if (a.count != 0 && b.count != 0 && a.bytes.native() == b.bytes.native() &&
            a.offset < b.offset + b.size_bytes() && b.offset < a.offset + a.size_bytes())
            fail(CL_MEM_COPY_OVERLAP, {name, ": ", a.role, " and ", b.role, " overlap", advice});
    }

    /// For algorithms that write element i from element i, and so may work in place.
    void check_elementwise(const Operand& in, const Operand& out) const {
        check(in, Access::read_only);
        check(out, Access::write_only);
        check_same_count(in, out);
        if (in.offset != out.offset || in.type.size != out.type.size)
            check_apart(in, out, "; to work in place, they must be the very same elements");
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
