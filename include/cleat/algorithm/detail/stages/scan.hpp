/// \file
/// The plan of every scan and compaction.
#pragma once

#include <cleat/algorithm/detail/checks.hpp>
#include <cleat/algorithm/detail/kernels/scan/compact_gpu.hpp>
#include <cleat/algorithm/detail/kernels/scan/kernels.hpp>
#include <cleat/algorithm/detail/kernels/scan/results.hpp>
#include <cleat/algorithm/detail/kernels/scan/scans_cpu.hpp>
#include <cleat/algorithm/detail/kernels/scan/scans_gpu.hpp>
#include <cleat/algorithm/detail/kernels/scan/tile_gpu.hpp>
#include <cleat/algorithm/detail/kernels/scan/values_gpu.hpp>
#include <cleat/algorithm/detail/kernels/sums/flags.hpp>
#include <cleat/algorithm/detail/stages/sums.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct ScanKind {
    bool has_keys;   ///< It stores the flagged keys.
    bool has_values; ///< It sums values.
    std::string_view sum, results, on_cpu, on_gpu;
};

inline constexpr ScanKind plain_scan{false,           true,           value_sum_source, scan_results_source,
                                     scan_cpu_source, scan_gpu_source};
inline constexpr ScanKind selection{
    true, false, count_sum_source, select_results_source, select_cpu_source, select_gpu_source};
inline constexpr ScanKind flagged_scan{
    false, true, flagged_sum_source, scan_by_key_results_source, scan_by_key_cpu_source, scan_by_key_gpu_source};
inline constexpr ScanKind flagged_reduction{
    true, true, flagged_sum_source, reduce_by_key_results_source, reduce_by_key_cpu_source, reduce_by_key_gpu_source};

/// Each group of a chain reads one sum for every earlier block of groups, so a very long scan is not chained.
inline bool scans_in_one_pass(const AlgorithmConfig& config, const Tiling& tiling, std::size_t summed,
                              std::size_t count) {
    return may_chain(config, tiling, summed) && count <= std::size_t{1} << 28;
}

/// Returns whether a recipe that only counts will be planned as a single pass.
inline bool scans_in_one_pass(const Recipe& recipe) {
    return scans_in_one_pass(recipe.config, recipe.tiling(recipe.config.max_group), 0, recipe.count);
}

/// Adds the functions that scan one tile. `flags` is one of the sources in kernels/sums/flags.hpp, or is empty.
inline void add_tile_scan(Plan& plan, const ScanKind& kind, std::string_view flags) {
    const auto only_if = [](bool is_wanted, std::string_view source) { return is_wanted ? source : ""; };
    plan.add_sources({only_if(!flags.empty(), flags), kind.sum});
    add_group_scan(plan);
    if (plan.on_cpu())
        return plan.add_sources(
            {kind.results, tile_cpu_source, only_if(flags.empty(), scan_vectors_source), kind.on_cpu});
    plan.define("HAS_KEYS", kind.has_keys);
    plan.define("HAS_VALUES", kind.has_values);
    plan.define("HAS_FLAGS", !flags.empty());
    plan.add_sources({kind.results, tile_gpu_source, only_if(kind.has_values, tile_values_gpu_source),
                      only_if(kind.has_values && !flags.empty(), flagged_values_gpu_source),
                      only_if(kind.has_keys, compact_gpu_source), kind.on_gpu});
}

inline void plan_scan(Plan& plan, const ScanKind& kind, std::string_view flags = {}) {
    add_tile_scan(plan, kind, flags);
    if (scans_in_one_pass(plan.config, plan.tiling, plan.summed, plan.count)) {
        const std::size_t tiles = (std::max)(divide_up(plan.count, plan.tiling.tile()), std::size_t{1});
        add_chain(plan, tiles);
        plan.add_sources({scan_chain_source});
        return plan.launch("scan_chunks", tiles);
    }
    if (!kind.has_values)
        plan.add_sources({flag_items_source});
    if (kind.has_values && !flags.empty() && plan.on_cpu())
        plan.add_sources({flagged_span_cpu_source});
    else
        add_span_sum(plan, flags.data() != key_flags_source.data());
    const std::size_t groups = (std::max)(plan.chunks.count, std::size_t{1});
    plan.sums(groups - 1);
    plan.add_sources({combine_sums_source, sum_chunks_source, scan_chunks_source});
    plan.launch("sum_chunks", groups - 1);
    plan.launch("scan_chunks", groups);
}

/// Declares a scan from `in` to `out`, which is exclusive if `initial` is not null.
inline void declare_running_sums(Recipe& recipe, const Operand& in, const Operand& out, const void* initial,
                                 const AnyOperation& operation) {
    check_same_count(recipe.algorithm, in, out);
    recipe.input("values", recipe.convert(recipe.read(in, {AccessPattern::elementwise}), out.element));
    recipe.output("out", out, {AccessPattern::elementwise});
    recipe.operation(operation, out.element);
    recipe.is_commutative &= recipe.family == Family::scan; // flags make the order matter
    recipe.sizes.staged = out.element.held_size();
    recipe.value(out.element, initial, "initial");
    recipe.number(initial ? 1 : 0, "exclusive");
}

} // namespace cleat::inline CLEAT_ABI::detail
