#pragma once

#include <cleat/algorithm/detail/stages/sort.hpp>
#include <cleat/algorithm/sort.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_sort(AnyQueue on, const Operand& keys, const Operand* values, const Comparison& order) {
    Job job{values ? "sort_by_key" : "sort", on};
    if (values)
        check_same_count(job.name(), keys, *values);
    with_contiguous(job, keys, Access::read_write, ScratchUse::first_temporary, [&](const Operand& sorted) {
        if (!values)
            return add_sort(job, sorted, nullptr, order);
        with_contiguous(job, *values, Access::read_write, ScratchUse::second_temporary,
                        [&](const Operand& moved) { add_sort(job, sorted, &moved, order); });
    });
    return job.run();
}

CLEAT_INLINE Event run_argsort(AnyQueue on, const Operand& in, const Operand& indices, const Comparison& order) {
    Job job{"argsort", on};
    check_same_count(job.name(), in, indices);
    check_index_width(job.name(), indices, last_index(in.count));
    with_contiguous(job, indices, Access::write_only, ScratchUse::second_temporary,
                    [&](const Operand& positions) { add_argsort(job, in, positions, order); });
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
