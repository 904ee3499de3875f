#pragma once

#include <cleat/algorithm/detail/kernels/radix.hpp>
#include <cleat/algorithm/detail/kernels/radix_gpu.hpp>
#include <cleat/algorithm/detail/launches.hpp>
#include <cleat/algorithm/detail/merge_launcher.hpp>
#include <cleat/algorithm/sort.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Starts a job whose order and ranges are declared, and launches the passes of the radix sort.
inline void radix_sort(Job& job, const Operand& keys, const Operand* values, bool small_values) {
    job.define("FLAGS");
    job.define("SMALL_VALUES", small_values);
    job.add_sources({group_source, radix_source, radix_gpu_source});
    const Shape& shape = job.start();
    if (keys.count < 2)
        return;
    const Chunks chunks = job.chunks();
    const std::size_t tiles = shape.group > 1 ? divide_up(keys.count, shape.tile()) : 0;
    const auto table = job.scratch(ScratchUse::table, (shape.digits() + 1) * (chunks.count + 1) * job.index_bytes() +
                                                          tiles * shape.digits() * sizeof(cl_ushort));
    const auto spare_keys = job.scratch(ScratchUse::keys, keys.size_bytes());
    const auto spare_values = job.scratch(ScratchUse::values, values ? values->size_bytes() : 0);
    const auto launch = [&](std::string_view step, std::size_t groups, std::size_t pass) {
        job.launch(step, groups, {chunks.length, table, spare_keys, spare_values, pass});
    };
    for (std::size_t pass = 0; pass * shape.digit_bits < 8 * keys.element.size; ++pass) {
        launch("count_digits", chunks.count, pass);
        launch("scan_counts", shape.digits(), pass);
        launch("scatter", shape.group > 1 ? tiles : chunks.count, pass);
    }
    launch("copy_back", chunks.count, 0);
}

CLEAT_INLINE Event run_sort(AnyQueue on, const Operand& keys, const Operand* values, const Comparison& order) {
    Job job{values ? "sort_by_key" : "sort", on, values ? Family::sort_by_key : Family::sort, keys.count};
    job.range("x", keys, Access::read_write, AccessPattern::anywhere, declare_order(job, order, keys.element));
    const bool small_values = values && values->element.size <= sizeof(cl_ulong);
    if (values) {
        check_same_count(job.name(), keys, *values);
        job.range("y", *values, Access::read_write, AccessPattern::anywhere, words_of(*values, *values));
    }
    const AlgorithmConfig& config = job.config();
    if (order.snippet ||
        (config.strategy != Strategy::cpu &&
         keys.count <= config.merge_sort_limits.at(static_cast<std::size_t>(std::countr_zero(keys.element.size))))) {
        job.set_family(keys.count <= config.short_merge ? Family::short_merge : Family::merge);
        job.fit_in_tiles(values ? (std::min)(std::size_t{values->element.size}, sizeof(cl_uint4)) : 0);
        MergeLauncher{job, &keys, values, false}.sort();
    } else {
        job.fit_in_tiles(small_values ? values->element.size : 0);
        radix_sort(job, keys, values, small_values);
    }
    return job.finish();
}

} // namespace cleat::inline CLEAT_ABI::detail
