/// \file
/// The stages that sort contiguous keys, with their values.
#pragma once

#include <cleat/algorithm/detail/stages/each.hpp>
#include <cleat/algorithm/detail/stages/few_segments.hpp>
#include <cleat/algorithm/detail/stages/merge.hpp>
#include <cleat/algorithm/detail/stages/radix.hpp>
#include <cleat/algorithm/detail/stages/rank_sort.hpp>
#include <cleat/algorithm/detail/stages/segments.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the largest number of scalar keys that the device sorts faster by merge sort than by radix sort.
inline std::size_t merge_sort_limit(const AlgorithmConfig& config, const ElementType& key) {
    return config.strategy == Strategy::cpu ? 0 : config.merge_sort_limits.at(ceil_log2(key.size));
}

/// Chooses the sort for the keys, or for each of their segments if `offsets` is not null.
inline Family sort_family(const AlgorithmConfig& config, const Operand& keys, bool has_values, const Comparison& order,
                          const Operand* offsets) {
    const bool on_gpu = config.strategy != Strategy::cpu;
    if (!offsets && !order.snippet && (!on_gpu || keys.count > merge_sort_limit(config, keys.element)))
        return has_values ? Family::sort_by_key : Family::sort;
    if (offsets && !has_values && !order.snippet &&
        has_few_segments(config, keys.element, keys.count, offsets->count - 1))
        return Family::few_segments;
    if (on_gpu && !order.snippet && (std::max)(keys.count, offsets ? offsets->count - 1 : 0) <= config.most_ranked)
        return Family::rank_sort;
    return !offsets && keys.count <= config.short_merge ? Family::short_merge : Family::merge;
}

/// Sorts the keys, or each of their segments if `offsets` is not null. `values` may be null.
inline void add_sort(Job& job, const Operand& keys, const Operand* values, const Comparison& order,
                     const Operand* offsets = nullptr) {
    const AlgorithmConfig& config = job.config();
    const Family family = sort_family(config, keys, values != nullptr, order, offsets);
    Recipe recipe = job.recipe(family, keys.count);
    const ElementType key = declare_sort_order(recipe, order, keys);
    recipe.pointer("keys", keys, key);
    recipe.sizes.staged = key.size;
    std::optional<ElementType> value;
    if (values) {
        recipe.value_type = value = words_of(*values, *values);
        recipe.pointer("values", *values, *value);
        const std::size_t staged = is_merge(family) ? (std::min)(value->size, sizeof(cl_uint4))
                                   : is_radix(family) && is_small_value(*value) ? value->size
                                                                                : 0;
        recipe.sizes.staged = (std::max)(key.size, staged);
    }
    if (offsets)
        declare_segments(recipe, *offsets);
    const auto segments = offsets ? std::optional{offsets->count - 1} : std::nullopt;
    if (family == Family::few_segments)
        return job.add(std::move(recipe), [&](Plan& plan) { plan_few_segments(plan, key, offsets->count - 1); });
    if (is_radix(family))
        return job.add(std::move(recipe), [&](Plan& plan) { plan_radix_sort(plan, key, value); });
    if (family == Family::rank_sort)
        return job.add(std::move(recipe), [&](Plan& plan) { plan_rank_sort(plan, key, value, segments); });
    job.add(std::move(recipe), [&](Plan& plan) {
        // One work-item marks all the tiles of a segment.
        if (const std::size_t most = most_loop_turns * plan.tiling.tile() / 2;
            offsets && config.quirks.limits_loops && keys.count > most)
            fail(CL_INVALID_VALUE, {job.name(), ": the device's driver ends long loops early, so it can sort at most ",
                                    most, " such keys"});
        plan_merge_sort(plan, key, value, segments);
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
