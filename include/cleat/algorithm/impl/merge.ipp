#pragma once

#include <cleat/algorithm/detail/stages/merge.hpp>
#include <cleat/algorithm/merge.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_merge(AnyQueue on, const Operand& a, const Operand& b, const Operand& out,
                             const Comparison& order) {
    Job job{"merge", on};
    Recipe recipe = merge_recipe(job, Family::merge, a, b, order);
    declare_merged(recipe, a, out);
    job.add(std::move(recipe), [](Plan& plan) { plan_merge(plan, {}); });
    return job.run();
}

CLEAT_INLINE Event run_merge_by_key(AnyQueue on, const MergedRanges& keys, const MergedRanges& values,
                                    const Comparison& order) {
    Job job{"merge_by_key", on};
    check_same_count(job.name(), keys.first, values.first);
    check_same_count(job.name(), keys.second, values.second);
    check_same_count(job.name(), keys.out, values.out);
    Recipe recipe = merge_recipe(job, Family::merge, keys.first, keys.second, order);
    declare_merged(recipe, keys.first, keys.out);
    const ElementType value =
        recipe.value_type.emplace((std::min)(words_of(values.first, values.out), words_of(values.second, values.out),
                                             [](auto& a, auto& b) { return a.word < b.word; }));
    recipe.input("first_values", values.first, {.as = value});
    recipe.input("second_values", values.second, {.as = value});
    recipe.output("out", values.out, {.as = value});
    recipe.sizes.staged = (std::max)(recipe.sizes.staged, (std::min)(value.size, sizeof(cl_uint4)));
    job.add(std::move(recipe), [](Plan& plan) { plan_merge(plan, {merge_values_source}); });
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
