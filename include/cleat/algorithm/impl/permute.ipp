#pragma once

#include <cleat/algorithm/detail/kernels/each/permute.hpp>
#include <cleat/algorithm/detail/stages/each.hpp>
#include <cleat/algorithm/permute.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Declares that the input `values` is moved to the output `out`, and returns the type VALUE.
inline ElementType declare_move(Recipe& recipe, const Operand& in, const Operand& out, AccessPattern written) {
    const ElementType words = recipe.value_type.emplace(words_of(in, out));
    recipe.input("values", in, {.as = words});
    recipe.output("out", out, {written, words});
    return words;
}

inline void declare_indices(Recipe& recipe, const Operand& indices, AccessPattern pattern, std::size_t size) {
    recipe.check({indices.role, indices.count, size, indices.element.is_signed()});
    recipe.index_input("indices", indices, pattern);
    recipe.number(size, "size");
}

/// Lets a CPU's kernels prefetch the values of a move, unless they are computed.
inline void declare_prefetches(Recipe& recipe, const Job& job, const Operand& in) {
    const bool prefetches = job.config().strategy == Strategy::cpu && !in.lazy;
    if (prefetches)
        recipe.range("source", in, Access::read_only, {.as = *recipe.value_type});
    recipe.define("PREFETCHES", prefetches);
}

inline void launch_move(Plan& plan, std::string_view step_source, std::string_view cpu_source) {
    if (plan.on_cpu())
        plan.add_sources({prefetch_source});
    launch_steps(plan, step_source, cpu_source);
}

CLEAT_INLINE Event run_gather(AnyQueue on, const Operand& indices, const Operand& in, const Operand& out,
                              BadIndex on_bad) {
    Job job{"gather", on, on_bad};
    check_same_count(job.name(), indices, out);
    check_index_width(job.name(), indices, last_index(in.count));
    Recipe recipe = job.recipe(Family::each, out.count);
    declare_indices(recipe, indices, AccessPattern::elementwise, in.count);
    declare_move(recipe, in, out, AccessPattern::elementwise);
    declare_prefetches(recipe, job, in);
    recipe.sizes.staged = 512; // so a CPU's tile is at most 16 elements
    job.add(std::move(recipe), [](Plan& plan) { launch_move(plan, gather_source, gather_cpu_source); });
    return job.run();
}

CLEAT_INLINE Event run_scatter(AnyQueue on, const Operand& in, const Operand& indices, const Operand& out,
                               BadIndex on_bad) {
    Job job{"scatter", on, on_bad};
    check_same_count(job.name(), in, indices);
    check_index_width(job.name(), indices, last_index((std::min)(in.count, out.count)));
    Recipe recipe = job.recipe(Family::each, in.count);
    declare_indices(recipe, indices, AccessPattern::anywhere, out.count);
    const ElementType words = declare_move(recipe, in, out, AccessPattern::anywhere);
    const bool picks = words.word != words.size && (words.lanes != 1 || recipe.ranges.back().is_packed);
    job.add(std::move(recipe), [&](Plan& plan) {
        if (picks) {
            plan.define("PICKS");
            plan.scratch("picked", ScratchUse::table, element_of<cl_uint>, out.count);
            plan.add_sources({pick_source});
            plan.launch("pick", plan.chunks.count);
        }
        plan.add_sources({scatter_source});
        launch_steps(plan);
    });
    return job.run();
}

CLEAT_INLINE Event run_reverse(AnyQueue on, const Operand& data) {
    Job job{"reverse", on};
    Recipe recipe = job.recipe(Family::each, data.count / 2);
    declare_move(recipe, data, data, AccessPattern::anywhere);
    declare_prefetches(recipe, job, data);
    recipe.number(data.count, "size");
    recipe.sizes.staged = 128 * data.element.size; // so a CPU's tile is one cache line
    job.add(std::move(recipe), [](Plan& plan) { launch_move(plan, reverse_source, reverse_cpu_source); });
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
