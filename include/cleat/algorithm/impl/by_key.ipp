#pragma once

#include <cleat/algorithm/by_key.hpp>
#include <cleat/algorithm/detail/launches.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Declares the keys as `x`, with a flag at the start of each run. Returns the type that kernels treat the keys as.
inline ElementType declare_runs(Job& job, const Operand& keys, const Comparison& equal) {
    const ElementType key = declare_order(job, equal, keys.element);
    job.range("x", keys, Access::read_only, AccessPattern::anywhere, key);
    job.add_sources({begins_run_source});
    return key;
}

inline Event run_by_key(Job& job, const Operand& keys, const Operand& values) {
    job.fit_in_tiles(keys.element.size + values.element.size);
    job.define("BY_KEY");
    return run_scan(job);
}

CLEAT_INLINE Event run_unique_copy(AnyQueue on, const Operand& in, const Operand& out, const Comparison& equal,
                                   const Result& count) {
    Job job{"unique_copy", on, Family::select, in.count};
    declare_compaction(job, out, declare_runs(job, in, equal), out, count);
    return run_scan(job);
}

CLEAT_INLINE Event run_reduce_by_key(AnyQueue on, const Operand& keys, const Operand& values, const Operand& keys_out,
                                     const Operand& values_out, const AnyOperation& operation, const Comparison& equal,
                                     const Result& count) {
    Job job{"reduce_by_key", on, Family::select, keys.count};
    check_same_count(job.name(), keys, values);
    declare_compaction(job, keys_out, declare_runs(job, keys, equal),
                       values_out.count < keys_out.count ? values_out : keys_out, count);
    job.range("y", values, Access::read_only);
    job.range("out", values_out, Access::write_only);
    declare_conversion(job, values.element, values_out.element);
    job.operation(operation, values_out.element);
    return run_by_key(job, keys, values);
}

CLEAT_INLINE Event run_scan_by_key(AnyQueue on, const Operand& keys, const Operand& in, const Operand& out,
                                   const void* initial, const AnyOperation& operation, const Comparison& equal) {
    Job job{initial ? "exclusive_scan_by_key" : "inclusive_scan_by_key", on, Family::scan, keys.count};
    check_same_count(job.name(), keys, in);
    declare_runs(job, keys, equal);
    declare_running_sums(job, "y", in, out, initial, operation);
    return run_by_key(job, keys, in);
}

} // namespace cleat::inline CLEAT_ABI::detail
