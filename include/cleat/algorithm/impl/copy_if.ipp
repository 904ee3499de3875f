#pragma once

#include <cleat/algorithm/copy_if.hpp>
#include <cleat/algorithm/detail/stages/select.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_copy_if(AnyQueue on, const Operand& in, const Operand& out, const Predicate& predicate,
                               const Result& count) {
    Job job{count.range ? "copy_if_into" : "copy_if", on};
    Recipe recipe = job.recipe(Family::select, in.count);
    declare_filter(recipe, in, predicate, AccessPattern::anywhere);
    add_selection(job, std::move(recipe), given_flags_source, out, count);
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
