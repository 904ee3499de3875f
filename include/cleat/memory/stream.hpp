/// \file
/// Streams host data of any size through a device in chunks, so that the transfers overlap the work.
#pragma once

#include <cleat/memory/detail/buffer/pipeline.hpp>

namespace cleat::inline CLEAT_ABI {

/// Options for `stream`.
struct StreamOptions {
    Size chunk_size{}; ///< The number of elements in a chunk; 0 means about 128 MiB, or less on a small device.
};

/// Uploads `input` in chunks, calls `work(in, out, first)` for each chunk, and downloads the results into `output`.
/// Blocks until all chunks are done. Throws unless `output` has the length of `input`; the two may be the same range.
///
/// `work` is called in order on the calling thread, and must enqueue on `queue`. `in` and `out` are slices, and `first`
/// is the index in `input` of the chunk's first element. Four chunks are on the device at a time.
template <ContiguousRange In, ContiguousRange Out,
          std::invocable<const Slice<RangeValue<const In>>&, const Slice<RangeValue<Out>>&, std::size_t> Work>
void stream(const Queue& queue, const In& input, Out&& output, Work work, const StreamOptions& options = {}) {
    using From = RangeValue<const In>;
    using To = RangeValue<Out>;
    const std::size_t total = std::size(input);
    if (total != std::size(output))
        detail::fail(CL_INVALID_VALUE, {"cannot stream ", total, " elements into an output of ", std::size(output)});
    const std::size_t chunk =
        detail::stream_chunk(queue, options.chunk_size, total, (std::max)(sizeof(From), sizeof(To)));
    const detail::StreamSide<From> in{queue, total, chunk};
    const detail::StreamSide<To> out{queue, total, chunk};
    detail::run_pipeline(
        queue, total, chunk, [&](std::size_t index) { work(in.on_device(index), out.on_device(index), index * chunk); },
        [&](std::size_t index) { in.on_device(index).write(in.queue, in.on_host(std::data(input), index)); },
        [&](std::size_t index) { out.on_device(index).read(out.queue, out.on_host(std::data(output), index)); });
}

/// Uploads `input` in chunks, and calls `work(in, first)` for each chunk. Use this form when the work accumulates its
/// result on the device. Blocks until all chunks are done.
template <ContiguousRange In, std::invocable<const Slice<RangeValue<const In>>&, std::size_t> Work>
void stream(const Queue& queue, const In& input, Work work, const StreamOptions& options = {}) {
    using From = RangeValue<const In>;
    const std::size_t total = std::size(input);
    const std::size_t chunk = detail::stream_chunk(queue, options.chunk_size, total, sizeof(From));
    const detail::StreamSide<From> in{queue, total, chunk};
    detail::run_pipeline(
        queue, total, chunk, [&](std::size_t index) { work(in.on_device(index), index * chunk); },
        [&](std::size_t index) { in.on_device(index).write(in.queue, in.on_host(std::data(input), index)); },
        [](std::size_t) {});
}

} // namespace cleat::inline CLEAT_ABI
