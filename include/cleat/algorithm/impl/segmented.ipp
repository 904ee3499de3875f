#pragma once

#include <cleat/algorithm/detail/kernels/segments.hpp>
#include <cleat/algorithm/detail/launches.hpp>
#include <cleat/algorithm/detail/merge_launcher.hpp>
#include <cleat/algorithm/segmented.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns how many segments one work-group sums.
inline std::size_t segments_per_group(const Shape& shape, std::size_t elements, std::size_t segments) {
    const std::size_t average = divide_up(elements, segments);
    if (shape.group == 1)
        return (std::max)(divide_up(segments, shape.max_groups), divide_up(shape.least_chunk, average + 1));
    const bool few = segments <= shape.max_groups && average > team_size;
    return few || average > 64 * team_size ? 1 : shape.group / (std::min)(std::bit_ceil(average / 8), team_size);
}

CLEAT_INLINE Event run_segmented_reduce(AnyQueue on, const Operand& in, const Operand& offsets, const Operand& out,
                                        const void* initial, const AnyOperation& operation, BadIndex on_bad) {
    Job job{"segmented_reduce", on, Family::reduce, in.count};
    const std::size_t segments = out.count;
    if (offsets.count != segments + 1)
        fail(CL_INVALID_VALUE, {job.name(), ": the output has ", segments, " elements, which need ", segments + 1,
                                " offsets, and there are ", offsets.count});
    check_index_width(job.name(), offsets, in.count);
    job.range("x", in, Access::read_only);
    job.range("offsets", offsets, Access::read_only);
    job.check_indices({&offsets, in.count, true}, on_bad);
    job.range("out", out, Access::write_only);
    declare_conversion(job, in.element, out.element);
    job.operation(operation, out.element);
    job.define("STREAMED", operation.builtin);
    job.value("initial", out.element, initial);
    job.add_sources({value_source, group_source, span_source, segment_source, reduce_segments_source});
    const Shape& shape = job.start();
    if (segments == 0)
        return job.finish();
    // One group sums a short input in less time than a launch takes.
    const std::size_t chunk =
        shape.group > 1 && in.count <= job.config().single_group_count ? in.count + 1 : job.chunks().length;
    const std::size_t inner = in.count > chunk ? in.count / chunk : 0;
    const auto sums = job.sums(inner);
    const auto summed = job.scratch(ScratchUse::result, inner);
    job.launch("sum_inner", inner, {segments, chunk, sums, summed});
    const std::size_t each = segments_per_group(shape, in.count, segments);
    job.launch("reduce_segments", divide_up(segments, each), {segments, chunk, sums, summed, each});
    return job.finish();
}

CLEAT_INLINE Event run_segmented_sort(AnyQueue on, const Operand& keys, const Operand& offsets, const Comparison& order,
                                      BadIndex on_bad) {
    Job job{"segmented_sort", on, Family::merge, keys.count};
    if (offsets.count == 0)
        fail(CL_INVALID_VALUE, {job.name(), ": there are no offsets, and there must be one more than segments"});
    check_index_width(job.name(), offsets, keys.count);
    job.range("x", keys, Access::read_write, AccessPattern::anywhere, declare_order(job, order, keys.element));
    job.range("offsets", offsets, Access::read_only);
    job.check_indices({&offsets, keys.count, true}, on_bad);
    job.define("FLAGS");
    job.add_sources({group_source, segment_source});
    const MergeLauncher merger{job, &keys, nullptr, true};
    const std::size_t segments = offsets.count - 1;
    const Shape& shape = job.shape();
    // One work-item marks all the tiles of a segment.
    if (const std::size_t most = most_loop_turns * shape.tile(); job.config().quirks.limits_loops && keys.count > most)
        fail(CL_INVALID_VALUE, {job.name(), ": the driver of ", on.queue.device().name(),
                                " ends long loops early, so it can sort at most ", most, " such keys"});
    merger.launch("mark_segments", divide_up(segments, shape.group == 1 ? shape.tile() : shape.group), segments);
    merger.sort();
    return job.finish();
}

} // namespace cleat::inline CLEAT_ABI::detail
