/// \file
/// The launches that several algorithms share.
#pragma once

#include <cleat/algorithm/comparison.hpp>
#include <cleat/algorithm/detail/job.hpp>
#include <cleat/algorithm/detail/kernels/chain.hpp>
#include <cleat/algorithm/detail/kernels/common.hpp>
#include <cleat/algorithm/detail/kernels/each.hpp>
#include <cleat/algorithm/detail/kernels/folds.hpp>
#include <cleat/algorithm/detail/kernels/order.hpp>
#include <cleat/algorithm/detail/kernels/scan.hpp>
#include <cleat/algorithm/detail/kernels/sums.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Declares how the elements of `x` compare, and returns the type that kernels must treat the elements as.
inline ElementType declare_order(Job& job, const Comparison& comparison, const ElementType& element) {
    job.fit_in_tiles(element.size);
    if (comparison.snippet) {
        job.function(
            {.purpose = Purpose::comparison, .snippet = *comparison.snippet, .result = element_of<bool>, .x = element});
        job.add_sources({snippet_order_source});
        return element;
    }
    job.define("SIGNED_KEYS", element.is_signed());
    job.define("DESCENDS", comparison.order == SortOrder::descending);
    job.define("FRACTION_BITS", !element.is_real() ? 0 : element.size == 2 ? 10 : element.size == 4 ? 23 : 52);
    job.add_sources({scalar_order_source});
    return unsigned_element(element.size);
}

/// Declares `in` as the range `x`, and a predicate over its elements.
inline void declare_predicate(Job& job, const Operand& in, Access use, SnippetView predicate) {
    job.range("x", in, use);
    job.fit_in_tiles(in.element.size);
    job.function({.purpose = Purpose::predicate, .snippet = predicate, .result = element_of<bool>, .x = in.element});
}

/// Declares a function that only converts each element to the type in which it is summed.
inline void declare_conversion(Job& job, const ElementType& from, const ElementType& to) {
    job.fit_in_tiles(from.size);
    job.function({.result = to, .x = from, .builtin = true});
}

/// Declares a scan from `in`, which kernels see as `name`, to `out`. The scan is exclusive if `initial` is not null.
inline void declare_running_sums(Job& job, const char* name, const Operand& in, const Operand& out, const void* initial,
                                 const AnyOperation& operation) {
    check_same_count(job.name(), in, out);
    job.range(name, in, Access::read_only, AccessPattern::elementwise);
    job.range("out", out, Access::write_only, AccessPattern::elementwise);
    declare_conversion(job, in.element, out.element);
    job.operation(operation, out.element);
    job.value("initial", out.element, initial);
    job.number("exclusive", initial ? 1 : 0);
}

/// Declares that the flagged elements of the input are copied to `kept`. Kernels treat the elements as the type `as`.
/// `shortest` is the shortest of the outputs.
inline void declare_compaction(Job& job, const Operand& kept, const ElementType& as, const Operand& shortest,
                               const Result& count) {
    job.range("kept", kept, Access::write_only, AccessPattern::anywhere, as);
    job.count_result(count);
    job.number("room", (std::min)(shortest.count, job.count()));
    if (shortest.count < job.count())
        job.check_room(shortest);
    job.define("COMPACTS");
}

/// Starts, launches and finishes an elementwise job. The job's sources must define STEP or VALUE.
inline Event run_each(Job& job) {
    job.add_sources({each_source});
    job.start();
    job.launch("each", job.chunks().count, {job.chunks().length});
    return job.finish();
}

/// Starts, launches and finishes a reduction. The job's sources must define a sum and FINISH.
inline Event run_fold(Job& job) {
    job.add_sources({value_source, group_source, span_source, sum_chunks_source, chain_source});
    job.request_chain(true);
    job.start();
    const Chunks chunks = job.chunks();
    if (job.is_chained()) {
        const auto [board, stamp] = job.board(chunks.count);
        job.launch("sum_all", (std::max)(chunks.count, std::size_t{1}), {chunks.length, board, stamp});
        return job.finish();
    }
    const auto sums = job.sums(chunks.count != 1 ? chunks.count : 0);
    job.launch("sum_chunks", chunks.count, {chunks.length, sums});
    if (chunks.count != 1)
        job.launch("finish", 1, {chunks.count, sums});
    return job.finish();
}

/// Starts a scan. The job's sources must define a sum. `splits` is set for a partition.
inline void start_scan(Job& job, bool splits = false) {
    // Each group of a chain reads one sum for every earlier block of groups, so a very long scan is not chained.
    job.request_chain(!splits && job.count() <= std::size_t{1} << 28);
    job.add_sources({value_source, group_source, span_source, sum_chunks_source, chain_source, scan_source});
    job.start();
}

/// Launches the kernels of a scan. Only a partition has a `spare` copy, and only it needs the last chunk's sum.
inline void launch_scan(Job& job, const std::shared_ptr<BufferState>& spare = {}, bool uncached = false) {
    if (job.is_chained()) {
        const std::size_t tiles = (std::max)(divide_up(job.count(), job.shape().tile()), std::size_t{1});
        const auto [board, stamp] = job.board(tiles);
        return job.launch("scan_chunks", tiles, {job.shape().tile(), std::shared_ptr<BufferState>{}, board, stamp});
    }
    const Chunks chunks = job.chunks();
    const std::size_t groups = (std::max)(chunks.count, std::size_t{1});
    const std::size_t summed = spare ? chunks.count : groups - 1;
    const auto sums = job.sums(summed);
    job.launch("sum_chunks", summed, {chunks.length, sums});
    job.launch("scan_chunks", groups, {chunks.length, sums, spare, uncached ? 1U : 0U});
}

/// Starts, launches and finishes a scan.
inline Event run_scan(Job& job) {
    start_scan(job);
    launch_scan(job);
    return job.finish();
}

} // namespace cleat::inline CLEAT_ABI::detail
