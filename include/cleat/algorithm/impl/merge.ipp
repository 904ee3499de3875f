#pragma once

#include <cleat/algorithm/detail/launches.hpp>
#include <cleat/algorithm/detail/merge_launcher.hpp>
#include <cleat/algorithm/merge.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_merge(AnyQueue on, const Operand& a, const Operand& b, const Operand& out,
                             const Comparison& order) {
    Job job{"merge", on, Family::merge, out.count};
    if (out.count != a.count + b.count)
        fail(CL_INVALID_VALUE, {"merge: there are ", a.count, " and ", b.count, " elements in the inputs and ",
                                out.count, " in the output; use slice() for a part"});
    if (out.count <= 256 * job.config().short_merge)
        job.set_family(Family::short_merge);
    const ElementType key = declare_order(job, order, a.element);
    job.range("x", a, Access::read_only, AccessPattern::anywhere, key);
    job.range("second", b, Access::read_only, AccessPattern::anywhere, key);
    job.range("out", out, Access::write_only, AccessPattern::anywhere, key);
    MergeLauncher{job, nullptr, nullptr, false}.merge(a.count);
    return job.finish();
}

} // namespace cleat::inline CLEAT_ABI::detail
