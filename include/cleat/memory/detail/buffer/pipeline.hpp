/// \file
/// The chunks of a stream, and the steps that move them.
#pragma once

#include <cleat/memory/buffer.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the number of elements in a chunk. `wanted` is `StreamOptions::chunk_size`.
std::size_t stream_chunk(const Queue& queue, std::size_t wanted, std::size_t total, std::size_t element);

/// One direction of a stream: two device buffers that are used alternately, and the queue for their transfers.
template <class T>
class StreamSide {
public:
    StreamSide(const Queue& work, std::size_t total, std::size_t chunk)
        : queue{work.context(), work.device(), {.staging = work.options().staging}}, total_{total}, chunk_{chunk},
          buffers_{Buffer<T>{work.context(), chunk}, Buffer<T>{work.context(), total > chunk ? chunk : 0}} {}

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

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/pipeline.ipp>
#endif
