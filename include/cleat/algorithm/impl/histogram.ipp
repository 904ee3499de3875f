#pragma once

#include <cleat/algorithm/detail/kernels/histogram.hpp>
#include <cleat/algorithm/detail/launches.hpp>
#include <cleat/algorithm/histogram.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns how many bins a work-group keeps in local memory, or 0 if it counts in global memory. The result takes only
/// a few values, because each value needs its own program.
inline std::size_t local_bins_for(const AlgorithmConfig& config, std::size_t bins, std::size_t elements) {
    constexpr std::size_t few = 1024, many = 1 << 16, spare = 16;
    const auto room = static_cast<std::size_t>(
                          std::clamp<std::uint64_t>(config.local_memory / sizeof(cl_uint), spare, many + spare)) -
                      spare;
    return bins > room || (bins > few && bins > elements) ? 0 : bins <= few ? (std::min)(few, room) : room;
}

CLEAT_INLINE Event run_histogram(AnyQueue on, const Operand& in, const Operand& counts, SnippetView bin) {
    Job job{"histogram", on, Family::histogram, in.count};
    check_index_width(job.name(), counts, in.count);
    const std::size_t bins = (std::min)(counts.count, std::size_t{1} << 31);
    const bool narrow = counts.element.size < sizeof(cl_uint);
    job.range("x", in, Access::read_only);
    job.range("counts", counts, Access::read_write, AccessPattern::anywhere, unsigned_element(counts.element.size));
    job.fit_in_tiles(in.element.size);
    job.function({.purpose = Purpose::bin, .snippet = bin, .result = element_of<cl_uint>, .x = in.element});
    job.define("LOCAL_BINS", local_bins_for(job.config(), bins, in.count));
    job.define("COUNT_WORDS", divide_up(counts.element.size, sizeof(cl_uint)));
    job.add_sources({histogram_source});
    const Shape& shape = job.start();
    if (bins == 0)
        return job.finish();
    const std::size_t wide_bytes = narrow ? counts.count * sizeof(cl_uint) : 0;
    const auto wide = job.scratch(ScratchUse::table, wide_bytes);
    job.clear(narrow ? Region{wide, 0, wide_bytes, sizeof(cl_uint)} : counts.region());
    const Chunks chunks = job.chunks();
    job.launch("count_bins", chunks.count, {chunks.length, bins, wide});
    if (narrow)
        job.launch("narrow", chunks_for(shape, counts.count).count, {chunks.length, counts.count, wide});
    return job.finish();
}

} // namespace cleat::inline CLEAT_ABI::detail
