/// \file
/// Host data of any size through a device, in chunks, with transfers overlapping the work.
#pragma once

#include <cleat/memory/buffer.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI {

/// How data is streamed.
struct StreamOptions {
    Size chunk_size{}; ///< Elements in a chunk; 0 for about 128 MiB, or less on a small device.
};

namespace detail {

/// The two device buffers of one direction, which take turns, and the queue that moves them.
template <class T>
class StreamSide {
public:
    StreamSide(const Queue& work, std::size_t total, std::size_t chunk)
        : queue{work.context(), work.device(), {.staging = work.options().staging}}, total_{total}, chunk_{chunk},
          buffers_{Buffer<T>{work.context(), chunk}, Buffer<T>{work.context(), total > chunk ? chunk : 0}} {}

    /// Constant, as the work's concept promises.
    [[nodiscard]] const Slice<T> on_device(std::size_t index) const {
        return buffers_[index % 2].slice(0, size(index));
    }

    template <class U>
    [[nodiscard]] Borrowed<U> on_host(U* all, std::size_t index) const {
        return {all + index * chunk_, size(index)};
    }

    Queue queue;

private:
    [[nodiscard]] std::size_t size(std::size_t index) const { return smaller(chunk_, total_ - index * chunk_); }

    std::size_t total_;
    std::size_t chunk_;
    Buffer<T> buffers_[2];
};

inline std::size_t stream_chunk(const Queue& queue, const StreamOptions& options, std::size_t total,
                                std::size_t element) {
    const std::uint64_t room = Internals::state(queue).limits.max_allocation / 4;
    const std::size_t usual =
        std::bit_floor(static_cast<std::size_t>(room < 128 << 20 ? room : 128 << 20) / element | 1);
    return smaller(total, options.chunk_size != 0 ? std::size_t{options.chunk_size} : usual);
}

using ChunkStep = std::function<void(std::size_t index)>;

/// In each step one chunk is uploaded, the one before it is worked on, and the one before that is downloaded.
inline void run_pipeline(const Queue& queue, std::size_t total, std::size_t chunk, const ChunkStep& work,
                         const ChunkStep& upload, const ChunkStep& download) {
    const std::size_t chunks = total == 0 ? 0 : (total - 1) / chunk + 1;
    for (std::size_t step = 0; chunks != 0 && step < chunks + 2; ++step) {
        run_in_parallel(3, [&](std::size_t job) {
            if (job == 0 && step - 1 < chunks) {
                work(step - 1);
                queue.finish();
            } else if (job == 1 && step < chunks) {
                upload(step);
            } else if (job == 2 && step >= 2) {
                download(step - 2);
            }
        });
    }
}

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
