#pragma once

#include <cleat/algorithm/detail/kernels/sort/nth_value.hpp>
#include <cleat/algorithm/detail/kernels/sort/top_k.hpp>
#include <cleat/algorithm/detail/stages/histogram.hpp>
#include <cleat/algorithm/detail/stages/sort.hpp>
#include <cleat/algorithm/selection.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns a part of a contiguous operand.
inline Operand part_of(Operand whole, std::size_t first, std::size_t count) {
    whole.offset += first * whole.element.size;
    whole.count = count;
    return whole;
}

/// kernels/sort/top_k.hpp explains the tournament.
inline void plan_tournament(Plan& plan, const ElementType& key, std::size_t wanted) {
    const std::size_t most = plan.config.most_candidates,
                      fan = std::bit_floor((std::min)(most / wanted, std::size_t{64}));
    std::vector<std::size_t> counts{plan.count}, starts{0, 0};
    while (counts.back() > most) {
        counts.push_back(divide_up(counts.back(), fan));
        starts.push_back(starts.back() + counts.back());
    }
    const std::size_t top = counts.size() - 1;
    const std::size_t ranked = divide_up(plan.tiling.group, team_size);
    plan.define("RANKED", ranked);
    plan.number("fan_bits", ceil_log2(fan));
    plan.number("wanted", wanted);
    plan.number("top_level", top);
    plan.scratch("levels", ScratchUse::table, key, starts.back());
    plan.scratch("winners", ScratchUse::summed, index_type, 2 * wanted);
    plan.add_sources({first_key_sum_source, next_level_source, rank_candidates_source});
    launch_lines(plan, {top != 0 ? counts[1] : 0, fan}, false);
    const std::size_t each = plan.on_cpu() ? plan.tiling.least_chunk + 1 : plan.tiling.group;
    for (std::size_t level = 1; level < top; ++level)
        plan.launch("next_level", divide_up(counts[level + 1], each), {starts[level], counts[level], each});
    for (std::size_t level = top + 1; level-- != 0;) {
        const std::size_t candidates = level == top ? counts[top] : wanted * fan;
        plan.launch("rank_candidates", divide_up(candidates, ranked),
                    {level, starts[level], counts[level], candidates});
    }
}

CLEAT_INLINE Event run_top_k(AnyQueue on, const Operand& in, const Operand& values, const Operand& indices,
                             const Comparison& order) {
    Job job{"top_k", on};
    check_same_count(job.name(), values, indices);
    if (values.count > in.count)
        fail(CL_INVALID_VALUE,
             {job.name(), ": the outputs have ", values.count, " elements, and the input has only ", in.count});
    check_index_width(job.name(), indices, last_index(in.count));
    // The tournament needs a strict weak order, which a snippet may not be if the data has a NaN.
    if (order.snippet || values.count > job.config().most_candidates / 4) {
        const Operand positions = job.temporary(ScratchUse::second_temporary, counter_for(in.count), in.count);
        const Operand sorted = add_argsort(job, in, positions, order);
        Recipe recipe = job.recipe(Family::transform, values.count);
        declare_copy(recipe, sorted, values);
        recipe.input("values", recipe.convert(recipe.read(positions), indices.element));
        recipe.output("out", indices, {});
        add_transform(job, std::move(recipe));
        return job.run();
    }
    Recipe recipe = job.recipe(Family::reduce, values.count != 0 ? in.count : 0);
    const ElementType key = declare_order(recipe, order, in.element);
    recipe.input("keys", in, {.as = key});
    recipe.output("kept", values, {.as = key, .in_runs = false});
    recipe.output("indices", indices, {.in_runs = false}, index_type);
    recipe.sizes.summed = key.size;
    job.add(std::move(recipe),
            [&](Plan& plan) { plan_tournament(plan, key, (std::max)(values.count, std::size_t{1})); });
    return job.run();
}

/// kernels/sort/nth_value.hpp explains the search.
inline void plan_digit_search(Plan& plan, const ElementType& element) {
    constexpr std::size_t digit_bits = 11, digits = std::size_t{1} << digit_bits, words = digits + 8;
    plan.define("SEARCH_BITS", digit_bits);
    plan.clear(plan.scratch("counts", ScratchUse::summed, element_of<cl_uint>, words), 0, words * sizeof(cl_uint));
    add_count_scan(plan);
    plan.add_sources({next_digit_bins_source, choose_digit_source});
    add_bin_counter(plan, digits, sizeof(cl_uint));
    for (std::size_t known = 0; known < 8 * element.size; known += digit_bits) {
        plan.launch("count_bins", plan.chunks.count);
        plan.launch("choose_digit", 1);
    }
    if (!element.is_real())
        return;
    plan.sums(plan.chunks.count);
    plan.add_sources({combine_sums_source, equal_keys_source});
    plan.launch("count_equal", plan.chunks.count);
    plan.launch("pick_equal", plan.chunks.count);
}

CLEAT_INLINE Event run_nth_value(AnyQueue on, const Operand& in, std::size_t position, const Comparison& order,
                                 const Result& value) {
    Job job{"nth_value", on};
    if (position >= in.count)
        fail(CL_INVALID_VALUE, {job.name(), ": position ", position, " is out of range for ", in.count, " elements"});
    if (order.snippet || in.count > CL_UINT_MAX || in.count <= merge_sort_limit(job.config(), in.element) / 8) {
        const Operand sorted = job.temporary(ScratchUse::first_temporary, in.element, in.count);
        add_copy(job, in, sorted);
        add_sort(job, sorted, nullptr, order);
        add_copy(job, part_of(sorted, position, 1), job.result(value));
        return job.run();
    }
    Recipe recipe = job.recipe(Family::histogram, in.count);
    const ElementType key = declare_order(recipe, order, in.element);
    recipe.input("keys", in, {.as = key});
    recipe.output("out", job.result(value), {.as = key});
    recipe.number(position, "wanted");
    job.add(std::move(recipe), [&](Plan& plan) { plan_digit_search(plan, in.element); });
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
