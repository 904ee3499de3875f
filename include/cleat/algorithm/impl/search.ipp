#pragma once

#include <cleat/algorithm/detail/launches.hpp>
#include <cleat/algorithm/search.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_count_if(AnyQueue on, const Operand& in, SnippetView predicate, const Result& count) {
    Job job{"count_if", on, Family::reduce, in.count};
    declare_predicate(job, in, Access::read_only, predicate);
    job.count_result(count);
    job.add_sources({passes_source, count_source});
    return run_fold(job);
}

CLEAT_INLINE Event run_find_if(AnyQueue on, const Operand& in, SnippetView predicate, const Result& index) {
    Job job{"find_if", on, Family::reduce, in.count};
    declare_predicate(job, in, Access::read_only, predicate);
    job.count_result(index);
    job.define("STREAMED");
    job.add_sources({find_source});
    return run_fold(job);
}

CLEAT_INLINE Event run_extreme(AnyQueue on, const Operand& in, const Comparison& less, bool greatest,
                               const Result& index) {
    Job job{greatest ? "max_element" : "min_element", on, Family::reduce, in.count};
    const ElementType key =
        declare_order(job, {less.snippet, greatest ? SortOrder::descending : SortOrder::ascending}, in.element);
    job.range("x", in, Access::read_only, AccessPattern::anywhere, key);
    job.count_result(index);
    job.set_sum_type(key);
    job.set_sum_size(sum_bytes(key.held_size()));
    job.define("GREATEST", less.snippet && greatest);
    job.define("REAL", key.is_real() && key.lanes == 1);
    job.add_sources({extreme_source});
    return run_fold(job);
}

} // namespace cleat::inline CLEAT_ABI::detail
