#pragma once

#include <cleat/algorithm/bounds.hpp>
#include <cleat/algorithm/detail/stages/bound.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_bound(AnyQueue on, const Operand& sorted, const Operand& wanted, const Operand& indices,
                             const Comparison& order, bool upper) {
    Job job{upper ? "upper_bound" : "lower_bound", on};
    check_same_count(job.name(), wanted, indices);
    check_index_width(job.name(), indices, sorted.count);
    add_bound(job, sorted, wanted, indices, order, upper);
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
