#pragma once

#include <cleat/algorithm/detail/kernels/sort/sets.hpp>
#include <cleat/algorithm/detail/stages/merge.hpp>
#include <cleat/algorithm/detail/stages/select.hpp>
#include <cleat/algorithm/sets.hpp>

namespace cleat::inline CLEAT_ABI::detail {

// A merge notes for each key whether it belongs to the result, and those keys are then copied.
CLEAT_INLINE Event run_set_operation(AnyQueue on, const SetOperation& operation, const Operand& a, const Operand& b,
                                     const Operand& out, const Comparison& order, const Result& count) {
    Job job{operation.name, on};
    const Operand merged = job.temporary(ScratchUse::first_temporary, a.element, a.count + b.count);
    const Operand belongs = job.temporary(ScratchUse::second_temporary, element_of<bool>, merged.count);
    Recipe merging = merge_recipe(job, a, b, merged, order);
    const ElementType key = *merging.key_type;
    merging.output("out", belongs, {});
    merging.value_type = belongs.element;
    merging.number((operation.unmatched_first ? 1U : 0U) | (operation.matched_first ? 2U : 0U) |
                       (operation.unmatched_second ? 4U : 0U),
                   "keeps");
    merging.define("COMPUTES_VALUES");
    add_merge(job, std::move(merging), set_values_source, set_values_gpu_source);

    Recipe selecting = job.recipe(Family::select, merged.count);
    selecting.input("keys", merged, {.as = selecting.key_type.emplace(key)});
    selecting.input("flags", belongs, {});
    add_selection(job, std::move(selecting), given_flags_source, out, count);
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
