#pragma once

#include <cleat/algorithm/detail/stages/select.hpp>
#include <cleat/algorithm/partition.hpp>

namespace cleat::inline CLEAT_ABI::detail {

inline Event filter_in_place(const char* name, AnyQueue on, const Operand& data, const Predicate& predicate,
                             const Result& count, bool splits) {
    Job job{name, on};
    Recipe recipe = job.recipe(Family::select, data.count);
    declare_filter(recipe, data, predicate, AccessPattern::elementwise, splits);
    add_selection_in_place(job, std::move(recipe), given_flags_source, data, count, splits);
    return job.run();
}

CLEAT_INLINE Event run_partition(AnyQueue on, const Operand& data, const Predicate& predicate, const Result& count) {
    return filter_in_place("partition", on, data, predicate, count, true);
}

CLEAT_INLINE Event run_remove_if(AnyQueue on, const Operand& data, const Predicate& predicate, const Result& count) {
    return filter_in_place("remove_if", on, data, predicate, count, false);
}

} // namespace cleat::inline CLEAT_ABI::detail
