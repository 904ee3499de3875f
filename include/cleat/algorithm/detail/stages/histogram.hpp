/// \file
/// The plan that counts the elements in each bin.
#pragma once

#include <cleat/algorithm/detail/kernels/histogram.hpp>
#include <cleat/algorithm/detail/plan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Adds the kernel `count_bins`. The sources must define the input `bins`, and the kernels need the pointer `counts`.
inline void add_bin_counter(Plan& plan, std::size_t bins, std::size_t count_bytes) {
    constexpr std::size_t few = 1024, step = 2048, many = 1 << 16, spare = 16;
    const std::size_t room = static_cast<std::size_t>(std::clamp<std::uint64_t>(
                                 plan.config.local_memory / sizeof(cl_uint), 2 * spare, many + spare)) -
                             spare;
    const bool holds_all = bins <= room && (bins <= few || bins <= plan.count);
    // There are only a few sizes, because each size needs its own program.
    const std::size_t rounded = bins <= few ? few : plan.on_cpu() ? room : divide_up(bins, step) * step;
    plan.define("LOCAL_BINS", holds_all ? (std::min)(rounded, room) : (std::min)(2 * step, std::bit_floor(room / 2)));
    plan.define("COUNT_WORDS", count_bytes / sizeof(cl_uint));
    plan.number("bin_count", bins);
    plan.add_sources({add_count_source, holds_all ? all_bins_source : frequent_bins_source, count_bins_source});
}

} // namespace cleat::inline CLEAT_ABI::detail
