#pragma once

#include <cleat/algorithm/detail/stages/each.hpp>
#include <cleat/algorithm/generate.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_iota(AnyQueue on, const Operand& out, const void* first) {
    Job job{"iota", on};
    Recipe recipe = job.recipe(Family::transform, out.count);
    // Unsigned integers wrap around.
    const ElementType element = out.element.is_real() ? out.element : unsigned_element(out.element.size);
    recipe.input("values", recipe.code(element, "$0 + $1",
                                       {recipe.value(element, first), recipe.convert(position_term, element)}));
    recipe.output("out", out, {AccessPattern::elementwise, element.is_real() ? ElementType{} : element});
    add_transform(job, std::move(recipe));
    return job.run();
}

CLEAT_INLINE Event run_for_each(AnyQueue on, std::size_t count, SnippetView statements) {
    Job job{"for_each", on};
    Recipe recipe = job.recipe(Family::each, count);
    recipe.function({.purpose = Purpose::statements, .snippet = statements});
    job.add(std::move(recipe), [](Plan& plan) { launch_steps(plan); });
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
