/// \file
/// The plan of the radix sort.
#pragma once

#include <cleat/algorithm/detail/kernels/sort/radix.hpp>
#include <cleat/algorithm/detail/kernels/sort/radix_count.hpp>
#include <cleat/algorithm/detail/kernels/sort/radix_rank.hpp>
#include <cleat/algorithm/detail/kernels/sort/radix_scatter_cpu.hpp>
#include <cleat/algorithm/detail/kernels/sort/radix_scatter_gpu.hpp>
#include <cleat/algorithm/detail/kernels/sort/radix_tile_gpu.hpp>
#include <cleat/algorithm/detail/stages/sums.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Whether a GPU moves values of this type through local memory.
constexpr bool is_small_value(const ElementType& value) { return value.size <= sizeof(cl_ulong); }

/// Plans the radix sort of a recipe that has the pointers `keys` and, if `value` is given, `values`.
inline void plan_radix_sort(Plan& plan, const ElementType& key, const std::optional<ElementType>& value) {
    const Tiling& tiling = plan.tiling;
    const std::size_t chunks = plan.chunks.count, tiles = plan.on_cpu() ? 0 : divide_up(plan.count, tiling.tile());
    plan.define("DIGIT_BITS", tiling.digit_bits);
    plan.define("HAS_VALUES", value.has_value());
    plan.define("SMALL_VALUES", value && is_small_value(*value));
    plan.number("chunks", chunks);
    plan.scratch("table", ScratchUse::table, index_type,
                 (tiling.digits() + 1) * (chunks + 1) + tiles * tiling.digits() * sizeof(cl_ushort) / plan.index_bytes);
    plan.scratch("spare_keys", ScratchUse::keys, key, plan.count);
    if (value)
        plan.scratch("spare_values", ScratchUse::values, *value, plan.count);
    add_count_scan(plan);
    plan.add_sources({digits_source, radix_source, plan.on_cpu() ? count_chunk_cpu_source : count_chunk_gpu_source,
                      count_digits_source, scan_counts_source, radix_copy_back_source});
    if (plan.on_cpu())
        plan.add_sources({radix_scatter_cpu_source});
    else
        plan.add_sources({tiling.strategy == Strategy::nvidia ? radix_rank_nvidia_source : radix_rank_gpu_source,
                          radix_tile_gpu_source, radix_scatter_gpu_source});
    if (plan.count < 2)
        return;
    for (std::size_t pass = 0; pass * tiling.digit_bits < 8 * key.size; ++pass) {
        plan.launch("count_digits", chunks, {pass});
        plan.launch("scan_counts", tiling.digits(), {pass});
        plan.launch("scatter", plan.on_cpu() ? chunks : tiles, {pass});
    }
    plan.launch("copy_back", chunks);
}

} // namespace cleat::inline CLEAT_ABI::detail
