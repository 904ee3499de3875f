#pragma once

#include <cleat/algorithm/detail/launches.hpp>
#include <cleat/algorithm/scan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_plain_scan(AnyQueue on, const Operand& in, const Operand& out, const void* initial,
                                  const AnyOperation& operation) {
    Job job{initial ? "exclusive_scan" : "inclusive_scan", on, Family::scan, in.count};
    declare_running_sums(job, "x", in, out, initial, operation);
    const auto is_plain = [](const ElementType& element) {
        return element.lanes == 1 && !element.is_half() && !element.is_bool;
    };
    job.define("STREAMED", operation.builtin);
    job.define("EIGHT_AT_ONCE", operation.builtin && is_plain(in.element) && is_plain(out.element));
    start_scan(job);
    launch_scan(job, {}, out.size_bytes() > job.config().cached_bytes && in.buffer != out.buffer);
    return job.finish();
}

} // namespace cleat::inline CLEAT_ABI::detail
