/// \file
/// The stages that sort contiguous keys, with their values.
#pragma once

#include <cleat/algorithm/detail/stages/each.hpp>
#include <cleat/algorithm/detail/stages/merge.hpp>
#include <cleat/algorithm/detail/stages/radix.hpp>
#include <cleat/algorithm/detail/stages/segments.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the largest number of scalar keys that the device sorts faster by merge sort than by radix sort.
inline std::size_t merge_sort_limit(const AlgorithmConfig& config, const ElementType& key) {
    return config.strategy == Strategy::cpu ? 0 : config.merge_sort_limits.at(ceil_log2(key.size));
}

/// Sorts the keys, or each of their segments if `offsets` is not null. `values` may be null.
inline void add_sort(Job& job, const Operand& keys, const Operand* values, const Comparison& order,
                     const Operand* offsets = nullptr) {
    const AlgorithmConfig& config = job.config();
    const bool merges = offsets || order.snippet ||
                        (config.strategy != Strategy::cpu && keys.count <= merge_sort_limit(config, keys.element));
    const bool is_one_tile = !offsets && keys.count <= config.short_merge;
    Recipe recipe = job.recipe(merges   ? (is_one_tile ? Family::short_merge : Family::merge)
                               : values ? Family::sort_by_key
                                        : Family::sort,
                               keys.count);
    const ElementType key = declare_order(recipe, order, keys.element);
    recipe.pointer("keys", keys, key);
    recipe.sizes.staged = key.size;
    std::optional<ElementType> value;
    if (values) {
        recipe.value_type = value = words_of(*values, *values);
        recipe.pointer("values", *values, *value);
        const std::size_t staged = merges                   ? (std::min)(value->size, sizeof(cl_uint4))
                                   : is_small_value(*value) ? value->size
                                                            : 0;
        recipe.sizes.staged = (std::max)(key.size, staged);
    }
    if (!merges)
        return job.add(std::move(recipe), [&](Plan& plan) { plan_radix_sort(plan, key, value); });
    if (offsets)
        declare_segments(recipe, *offsets);
    job.add(std::move(recipe), [&](Plan& plan) {
        // One work-item marks all the tiles of a segment.
        if (const std::size_t most = most_loop_turns * plan.tiling.tile() / 2;
            offsets && config.quirks.limits_loops && keys.count > most)
            fail(CL_INVALID_VALUE, {job.name(), ": the device's driver ends long loops early, so it can sort at most ",
                                    most, " such keys"});
        plan_merge_sort(plan, key, value, offsets ? std::optional{offsets->count - 1} : std::nullopt);
    });
}

/// Copies `in` to a temporary, sets `indices` to 0, 1, 2 and so on, and sorts both. Returns the temporary.
inline Operand add_argsort(Job& job, const Operand& in, const Operand& indices, const Comparison& order) {
    Operand keys = job.temporary(ScratchUse::first_temporary, in.element, in.count);
    Recipe recipe = job.recipe(Family::transform, in.count);
    declare_copy(recipe, in, keys);
    recipe.input("values", recipe.convert(position_term, indices.element));
    recipe.output("out", indices, {});
    add_transform(job, std::move(recipe));
    add_sort(job, keys, &indices, order);
    return keys;
}

} // namespace cleat::inline CLEAT_ABI::detail
