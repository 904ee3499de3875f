/// \file
/// The plans of `merge` and of the merge sort.
#pragma once

#include <cleat/algorithm/detail/checks.hpp>
#include <cleat/algorithm/detail/job.hpp>
#include <cleat/algorithm/detail/kernels/segment.hpp>
#include <cleat/algorithm/detail/kernels/sort/merge_cpu.hpp>
#include <cleat/algorithm/detail/kernels/sort/merge_gpu.hpp>
#include <cleat/algorithm/detail/kernels/sort/merge_inputs.hpp>
#include <cleat/algorithm/detail/kernels/sort/merge_kernels.hpp>
#include <cleat/algorithm/detail/kernels/sort/merge_passes.hpp>
#include <cleat/algorithm/detail/kernels/sort/merge_path.hpp>
#include <cleat/algorithm/detail/kernels/sort/merge_types.hpp>
#include <cleat/algorithm/detail/kernels/sort/sort_tiles_gpu.hpp>
#include <cleat/algorithm/detail/kernels/steps.hpp>
#include <cleat/algorithm/detail/stages/order.hpp>
#include <cleat/algorithm/detail/stages/sums.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// What a merge has besides its keys.
struct MergeKind {
    bool has_values = false;
    bool has_segments = false;
    bool has_order = has_values; ///< A GPU's tile records where each key came from.
};

/// How the output of a merge is cut into tiles. kernels/sort/merge_types.hpp explains the table.
struct MergeTiles {
    /// Defines what the kernels need to know of the tiles, and adds the types of a merge.
    MergeTiles(Plan& plan, const MergeKind& kind)
        : stride{plan.tiling.tile() - (kind.has_segments && !plan.on_cpu() ? plan.tiling.tile() / 16 : 0)},
          count{divide_up(plan.count, stride)}, is_searched{plan.on_cpu() || count > plan.config.splits_at_once},
          batches{is_searched && count > 1 ? divide_up(count, splits_at_once(plan)) : 0} {
        plan.define("STRIDE", stride);
        plan.define("HAS_VALUES", kind.has_values);
        plan.define("HAS_ORDER", kind.has_order);
        plan.define("SEGMENTS", kind.has_segments);
        plan.define("SEARCHED", is_searched);
        plan.define("SPLITS_AT_ONCE", splits_at_once(plan));
        const std::size_t edges = kind.has_segments ? (plan.count / 32 + 2) * sizeof(cl_uint) : 0;
        const std::size_t bytes = 4 * sizeof(cl_uint) + 3 * (count + 1) * plan.index_bytes + edges;
        const auto table = plan.scratch("table", kind.has_segments ? ScratchUse::table : ScratchUse::sums,
                                        element_of<cl_uchar>, bytes);
        if (kind.has_segments)
            plan.clear(table, 0, bytes);
        if (is_searched)
            plan.stamped("contradiction", "contradiction_stamp", ScratchUse::contradiction, element_of<cl_uint>, 1);
        plan.add_sources({merge_types_source});
    }

    /// A separate step has smaller groups of tiles, so that more compute units share its scattered loads.
    [[nodiscard]] std::size_t splits_at_once(const Plan& plan) const {
        return is_searched && !plan.on_cpu() ? (std::min)(plan.config.splits_at_once, team_size - 1)
                                             : plan.config.splits_at_once;
    }

    /// Adds the search for the splits. The sources must define how the elements are found and merged.
    static void add_search(Plan& plan, std::size_t ways) {
        plan.define("WAYS", ways);
        plan.add_sources({merge_path_source});
    }

    /// Adds the kernel of the separate step, which `launch_pass` needs.
    void add_split(Plan& plan) const { plan.add_sources({is_searched ? split_source : ""}); }

    void launch_pass(Plan& plan, std::size_t pass) const {
        plan.launch("split", batches, {pass});
        plan.launch("merge_tiles", count, {pass});
    }

    std::size_t stride, count;
    bool is_searched;    ///< Whether a separate step finds the splits.
    std::size_t batches; ///< The number of groups of that step.
};

/// Returns a recipe that reads two inputs of keys, and is of `family` unless they suit `short_merge`. The caller must
/// declare the output `kept`.
inline Recipe merge_recipe(Job& job, Family family, const Operand& first, const Operand& second,
                           const Comparison& order) {
    const std::size_t count = first.count + second.count;
    Recipe recipe = job.recipe(count <= 256 * job.config().short_merge ? Family::short_merge : family, count);
    const ElementType key = declare_order(recipe, order, first.element);
    recipe.input("first", first, {.as = key});
    recipe.input("second", second, {.as = key});
    recipe.number(first.count, "first_size");
    recipe.sizes.staged = key.size;
    return recipe;
}

/// Makes `out` the output of all the keys of a `merge_recipe`.
inline void declare_merged(Recipe& recipe, const Operand& first, const Operand& out) {
    if (out.count != recipe.count)
        fail(CL_INVALID_VALUE,
             {recipe.algorithm, ": there are ", first.count, " and ", recipe.count - first.count,
              " elements in the inputs and ", out.count, " in ", out.role, "; use slice() for a part"});
    recipe.output("kept", out, {.as = *recipe.key_type});
}

/// Adds the functions that merge a piece of the two inputs, and launches the kernel `merge_tiles`, which the caller
/// must add. `values` are the sources that define `cleat_value`, if the merge has values.
inline void launch_merge(Plan& plan, const MergeTiles& tiles, std::initializer_list<std::string_view> values) {
    plan.add_sources({merge_inputs_source});
    plan.add_sources(values);
    plan.add_sources({plan.on_cpu() ? merge_cpu_source : merge_gpu_source});
    // Without a separate step, every group makes all the searches.
    MergeTiles::add_search(plan, plan.on_cpu() || !tiles.is_searched ? 2 : 4);
    tiles.add_split(plan);
    tiles.launch_pass(plan, 0);
}

inline void plan_merge(Plan& plan, std::initializer_list<std::string_view> values) {
    launch_merge(plan, {plan, {.has_values = values.size() != 0}}, values);
    plan.add_sources({merge_tiles_source});
}

/// Plans the merge sort of a recipe that has the pointers `keys` and, if `value` is given, `values`. `segments` is
/// their number, if the recipe has the input `offsets`.
inline void plan_merge_sort(Plan& plan, const ElementType& key, const std::optional<ElementType>& value,
                            std::optional<std::size_t> segments) {
    const MergeTiles tiles{plan, {.has_values = value.has_value(), .has_segments = segments.has_value()}};
    const bool merges = tiles.count > 1 || plan.on_cpu();
    plan.scratch("spare_keys", ScratchUse::keys, key, merges ? plan.count : 0);
    if (value)
        plan.scratch("spare_values", ScratchUse::values, *value, merges ? plan.count : 0);
    plan.add_sources({merge_passes_source});
    if (segments) {
        add_count_scan(plan);
        plan.add_sources({segment_source, mark_segments_source});
        const std::size_t each = plan.on_cpu() ? plan.tiling.tile() : plan.tiling.group;
        plan.launch("mark_segments", divide_up(*segments, each), {each});
    }
    plan.add_sources({plan.on_cpu() ? merge_cpu_source : merge_gpu_source,
                      plan.on_cpu() ? sort_tiles_cpu_source : sort_tiles_gpu_source});
    plan.launch("sort_tiles", tiles.count);
    if (!merges)
        return;
    const std::size_t passes = ceil_log2(tiles.count), steps = tiles.batches + tiles.count;
    MergeTiles::add_search(plan, plan.on_cpu() || key.size > sizeof(cl_ulong) ? 2 : 4);
    if (may_await_steps(plan.config, plan.tiling) && (segments || !tiles.is_searched)) {
        plan.add_sources({steps_source, merge_all_source});
        return plan.launch("merge_all", segments ? (std::min)(steps, 4 * plan.config.units) : passes * steps,
                           {tiles.batches});
    }
    tiles.add_split(plan);
    plan.add_sources({merge_tiles_source});
    for (std::size_t pass = 0; pass < passes; ++pass)
        tiles.launch_pass(plan, pass);
}

} // namespace cleat::inline CLEAT_ABI::detail
