#pragma once

#include <cleat/algorithm/detail/stages/each.hpp>
#include <cleat/algorithm/transform.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE_FAST Event run_transform(const char* name, AnyQueue on, const Operand* x, const Operand* y,
                                      const Operand& out, SnippetView function) {
    Job job{name, on};
    Recipe recipe = job.recipe(Family::transform, out.count);
    InplaceVector<Term, 3> operands;
    for (const Operand* input : {x, y}) {
        if (!input)
            continue;
        check_same_count(name, *input, out);
        operands.add(recipe.read(*input, {AccessPattern::elementwise}));
    }
    operands.add(position_term);
    recipe.input("values", recipe.call({.snippet = function, .result = out.element}, operands));
    recipe.output("out", out, {AccessPattern::elementwise});
    add_transform(job, std::move(recipe));
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
