#pragma once

#include <cleat/algorithm/detail/stages/sort.hpp>
#include <cleat/algorithm/segmented.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE_FAST Event run_segmented_reduce(AnyQueue on, const Operand& in, const Operand& offsets, const Operand& out,
                                             const void* initial, const AnyOperation& operation, BadIndex on_bad) {
    Job job{"segmented_reduce", on, on_bad};
    if (offsets.count != out.count + 1)
        fail(CL_INVALID_VALUE, {job.name(), ": the output has ", out.count, " elements, which need ", out.count + 1,
                                " offsets, and there are ", offsets.count});
    check_index_width(job.name(), offsets, in.count);
    add_segmented_reduce(job, in, offsets, out, initial, operation);
    return job.run();
}

CLEAT_INLINE Event run_segmented_sort(AnyQueue on, const Operand& keys, const Operand& offsets, const Comparison& order,
                                      BadIndex on_bad) {
    Job job{"segmented_sort", on, on_bad};
    if (offsets.count == 0)
        fail(CL_INVALID_VALUE, {job.name(), ": there are no offsets, and there must be one more than segments"});
    check_index_width(job.name(), offsets, keys.count);
    with_contiguous(job, keys, Access::read_write, ScratchUse::first_temporary,
                    [&](const Operand& sorted) { add_sort(job, sorted, nullptr, order, &offsets); });
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
