/// \file
/// Streams host data of any size through a device in chunks, so that the transfers overlap the work.
#pragma once

#include <cleat/memory/buffer.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI {

namespace detail {

/// Returns the number of elements in a chunk. `wanted` is `StreamOptions::chunk_size`.
std::size_t stream_chunk(const Queue& queue, std::size_t wanted, std::size_t total, std::size_t element);

/// One direction of a stream: two device buffers that are used alternately, and the queue for their transfers.
template <class T>
class StreamSide {
public:
    StreamSide(const Queue& work, std::size_t total, std::size_t chunk)
        : queue{work.context(), work.device(), {.staging = work.options().staging, .spin = work.options().spin}},
          total_{total}, chunk_{chunk}, buffers_{Buffer<T>{work.context(), chunk},
                                                 Buffer<T>{work.context(), total > chunk ? chunk : 0}} {}

    /// The result is const because `stream` promises the work function a const slice.
    [[nodiscard]] const Slice<T> on_device(std::size_t index) const {
        return buffers_[index % 2].slice(0, size(index));
    }

    template <class U>
    [[nodiscard]] Borrowed<U> on_host(U* all, std::size_t index) const {
        return {all + index * chunk_, size(index)};
    }

    Queue queue;

private:
    /// Only the last chunk may be shorter than the other chunks.
    [[nodiscard]] std::size_t size(std::size_t index) const { return (std::min)(chunk_, total_ - index * chunk_); }

    std::size_t total_;
    std::size_t chunk_;
    Buffer<T> buffers_[2];
};

using ChunkStep = std::function<void(std::size_t index)>;

/// Each step uploads chunk n, works on chunk n - 1, and downloads chunk n - 2, all at the same time.
void run_pipeline(const Queue& queue, std::size_t total, std::size_t chunk, const ChunkStep& work,
                  const ChunkStep& upload, const ChunkStep& download);

} // namespace detail

/// Options for `stream`.
struct StreamOptions {
    Size chunk_size{}; ///< The number of elements in a chunk; 0 means about 128 MiB, or less on a small device.
};

/// Uploads `input` in chunks, calls `work(in, out, first)` for each chunk, and downloads the results into `output`.
/// Blocks until all chunks are done. Throws unless `output` has the length of `input`; the two may be the same range.
///
/// `work` is called in order on the calling thread, and must enqueue on `queue`. `in` and `out` are slices, and `first`
/// is the index in `input` of the chunk's first element. Four chunks are on the device at a time.
///
/// \snippet memory.cpp stream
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

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/stream.ipp>
#endif
