#pragma once

#include <cleat/algorithm/copy_if.hpp>
#include <cleat/algorithm/detail/launches.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_copy_if(AnyQueue on, const Operand& in, const Operand& out, SnippetView predicate,
                               const Result& count) {
    Job job{count.range ? "copy_if_into" : "copy_if", on, Family::select, in.count};
    declare_predicate(job, in, Access::read_only, predicate);
    declare_compaction(job, out, in.element, out, count);
    job.add_sources({passes_source});
    return run_scan(job);
}

} // namespace cleat::inline CLEAT_ABI::detail
