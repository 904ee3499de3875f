/// \file
/// Host data of any size through a device, in chunks, with transfers overlapping the work.
#pragma once

#include <cleat/memory/detail/buffer/pipeline.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI {

/// How data is streamed.
struct StreamOptions {
    Size chunk_size{}; ///< Elements in a chunk; 0 for about 128 MiB, or less on a small device.
};

namespace detail {

std::size_t stream_chunk(const Queue& queue, const StreamOptions& options, std::size_t total, std::size_t element);

} // namespace detail

/// Calls `work(in, out, first)` for each chunk of `input`, in order and on this thread, and gathers `output`, which
/// has the same length and may be the same range. `in` and `out` are slices, `first` is the chunk's index in the
/// input, and `work` enqueues on `queue`. Four chunks are on the device at a time. Blocks until all is done.
template <ContiguousRange In, ContiguousRange Out,
          std::invocable<const Slice<detail::Value<const In>>&, const Slice<detail::Value<Out>>&, std::size_t> Work>
void stream(const Queue& queue, const In& input, Out&& output, Work work, const StreamOptions& options = {}) {
    using From = detail::Value<const In>;
    using To = detail::Value<Out>;
    const std::size_t total = std::size(input);
    if (total != std::size(output))
        detail::fail(CL_INVALID_VALUE, {"cannot stream ", total, " elements into an output of ", std::size(output)});
    const std::size_t chunk = detail::stream_chunk(queue, options, total, (std::max)(sizeof(From), sizeof(To)));
    const detail::StreamSide<From> in{queue, total, chunk};
    const detail::StreamSide<To> out{queue, total, chunk};
    detail::run_pipeline(
        queue, total, chunk, [&](std::size_t index) { work(in.on_device(index), out.on_device(index), index * chunk); },
        [&](std::size_t index) { in.on_device(index).write(in.queue, in.on_host(std::data(input), index)); },
        [&](std::size_t index) { out.on_device(index).read(out.queue, out.on_host(std::data(output), index)); });
}

/// The same with no output, as `work(in, first)`: for work that gathers its result on the device.
template <ContiguousRange In, std::invocable<const Slice<detail::Value<const In>>&, std::size_t> Work>
void stream(const Queue& queue, const In& input, Work work, const StreamOptions& options = {}) {
    using From = detail::Value<const In>;
    const std::size_t total = std::size(input);
    const std::size_t chunk = detail::stream_chunk(queue, options, total, sizeof(From));
    const detail::StreamSide<From> in{queue, total, chunk};
    detail::run_pipeline(
        queue, total, chunk, [&](std::size_t index) { work(in.on_device(index), index * chunk); },
        [&](std::size_t index) { in.on_device(index).write(in.queue, in.on_host(std::data(input), index)); },
        [](std::size_t) {});
}

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/stream.ipp>
#endif
