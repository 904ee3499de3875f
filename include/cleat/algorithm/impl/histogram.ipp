#pragma once

#include <cleat/algorithm/detail/stages/bound.hpp>
#include <cleat/algorithm/detail/stages/histogram.hpp>
#include <cleat/algorithm/detail/stages/sort.hpp>
#include <cleat/algorithm/histogram.hpp>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::size_t most_bins = std::size_t{1} << 31;

inline Term bin_term(Recipe& recipe, const Operand& in, SnippetView bin) {
    const std::array operands{recipe.read(in), position_term};
    return recipe.call({.purpose = Purpose::bin, .snippet = bin, .result = element_of<cl_uint>}, operands);
}

/// `counts` must be contiguous, and have 32 or 64 bits.
inline void add_histogram(Job& job, const Operand& in, const Operand& counts, SnippetView bin) {
    Recipe recipe = job.recipe(Family::histogram, in.count);
    recipe.input("bins", bin_term(recipe, in, bin));
    recipe.range("counts", counts, Access::read_write, {.as = element_of<cl_uint>, .in_runs = false});
    job.add(std::move(recipe), [&](Plan& plan) {
        add_bin_counter(plan, (std::min)(counts.count, most_bins), counts.element.size);
        if (counts.count == 0)
            return;
        plan.clear(counts.buffer, counts.offset, counts.size_bytes());
        plan.launch("count_bins", plan.chunks.count);
    });
}

CLEAT_INLINE Event run_histogram(AnyQueue on, const Operand& in, const Operand& counts, SnippetView bin) {
    Job job{"histogram", on};
    check_index_width(job.name(), counts, in.count);
    check_writable(job.name(), counts);
    if (!counts.lazy && counts.element.size >= sizeof(cl_uint)) {
        add_histogram(job, in, counts, bin);
        return job.run();
    }
    const Operand wide = job.temporary(ScratchUse::first_temporary, counter_for(in.count), counts.count);
    add_histogram(job, in, wide, bin);
    Recipe recipe = job.recipe(Family::transform, counts.count);
    recipe.input("values", recipe.convert(recipe.read(wide), counts.element));
    recipe.output("out", counts, {});
    add_transform(job, std::move(recipe));
    return job.run();
}

// Atomic additions of floating-point numbers would round differently on each run. So the weights are sorted by their
// bins, and each bin is then a segment to reduce.
CLEAT_INLINE Event run_weighted_histogram(AnyQueue on, const Operand& in, const Operand& weights, const Operand& sums,
                                          SnippetView bin, const AnyOperation& addition) {
    Job job{"weighted_histogram", on};
    check_same_count(job.name(), in, weights);
    check_writable(job.name(), sums);
    if (sums.count > most_bins)
        fail(CL_INVALID_VALUE,
             {job.name(), ": there are ", sums.count, " sums, and at most ", most_bins, " bins are possible"});
    const Operand bins = job.temporary(ScratchUse::first_temporary, element_of<cl_uint>, in.count);
    const Operand sorted = job.temporary(ScratchUse::second_temporary, weights.element, in.count);
    const Operand offsets = job.temporary(ScratchUse::third_temporary, counter_for(in.count), sums.count + 1);
    Recipe recipe = job.recipe(Family::transform, in.count);
    declare_copy(recipe, weights, sorted);
    const auto outside = static_cast<cl_uint>(sums.count);
    recipe.input("values",
                 recipe.code(bins.element, "min", {bin_term(recipe, in, bin), recipe.value(bins.element, &outside)}));
    recipe.output("out", bins, {});
    add_transform(job, std::move(recipe));
    add_sort(job, bins, &sorted, {std::nullopt});
    add_bound(job, bins, Multiples::of(1, bins.element, offsets.count), offsets, {std::nullopt}, false);
    const std::string zero(sums.element.size, 0);
    add_segmented_reduce(job, sorted, offsets, sums, zero.data(), addition);
    return job.run();
}

} // namespace cleat::inline CLEAT_ABI::detail
