#pragma once

#include <cleat/algorithm/detail/job.hpp>
#include <cleat/algorithm/detail/stages/reduce.hpp>
#include <cleat/algorithm/reduce.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE_FAST Event Reduction::run(AnyQueue on, const Result& out) const {
    Job job{name, on};
    if (!initial && x.count == 0)
        fail(CL_INVALID_VALUE, {name, ": the input is empty, and there is no initial value"});
    Recipe recipe = job.recipe(Family::reduce, x.count);
    InplaceVector<Term, 3> operands{recipe.read(x)};
    if (y) {
        check_same_count(name, x, *y);
        operands.add(recipe.read(*y));
    }
    operands.add(position_term);
    const Term values = function
                            ? recipe.call({.snippet = *function, .result = out.element, .is_summed = true}, operands)
                            : *operands.begin();
    declare_reduction(recipe, values, job.result(out), AccessPattern::after_reads, initial, operation);
    job.add(std::move(recipe), plan_reduction);
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
