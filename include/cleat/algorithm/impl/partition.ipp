#pragma once

#include <cleat/algorithm/detail/launches.hpp>
#include <cleat/algorithm/partition.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_partition(AnyQueue on, const Operand& data, SnippetView predicate, const Result& count) {
    Job job{"partition", on, Family::select, data.count};
    declare_predicate(job, data, Access::read_write, predicate);
    job.count_result(count);
    job.number("room", data.count);
    job.define("COMPACTS");
    job.define("SPLITS");
    job.add_sources({passes_source});
    start_scan(job, true);
    const auto spare = job.scratch(ScratchUse::keys, data.size_bytes());
    launch_scan(job, spare);
    job.copy({spare, 0, data.size_bytes(), data.element.size}, data.region());
    return job.finish();
}

} // namespace cleat::inline CLEAT_ABI::detail
