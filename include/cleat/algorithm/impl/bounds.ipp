#pragma once

#include <cleat/algorithm/bounds.hpp>
#include <cleat/algorithm/detail/kernels/steps.hpp>
#include <cleat/algorithm/detail/launches.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_bound(AnyQueue on, const Operand& sorted, const Operand& wanted, const Operand& indices,
                             const Comparison& order, bool upper) {
    Job job{upper ? "upper_bound" : "lower_bound", on, Family::each, wanted.count};
    check_same_count(job.name(), wanted, indices);
    check_index_width(job.name(), indices, sorted.count);
    const ElementType key = declare_order(job, order, sorted.element);
    job.range("sorted", sorted, Access::read_only, AccessPattern::anywhere, key);
    job.range("x", wanted, Access::read_only, AccessPattern::elementwise, key);
    job.range("out", indices, Access::write_only, AccessPattern::elementwise);
    job.number("size", sorted.count);
    job.define("UPPER", upper);
    job.add_sources({bound_source});
    return run_each(job);
}

} // namespace cleat::inline CLEAT_ABI::detail
