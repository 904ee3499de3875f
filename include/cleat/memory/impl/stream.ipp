#pragma once

#include <cleat/core/detail/os/threads.hpp>
#include <cleat/memory/stream.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::size_t stream_chunk(const Queue& queue, std::size_t wanted, std::size_t total, std::size_t element) {
    const std::uint64_t room = Internals::state(queue).limits.max_allocation / 4;
    const std::size_t usual =
        std::bit_floor(static_cast<std::size_t>(std::min<std::uint64_t>(room, 128 << 20)) / element | 1);
    return std::min<std::size_t>(total, wanted != 0 ? wanted : usual);
}

CLEAT_INLINE void run_pipeline(const Queue& queue, std::size_t total, std::size_t chunk, const ChunkStep& work,
                               const ChunkStep& upload, const ChunkStep& download) {
    constexpr std::size_t jobs = 3;
    const std::size_t chunks = total == 0 ? 0 : (total - 1) / chunk + 1;
    for (std::size_t step = 0; chunks != 0 && step < chunks + 2; ++step) {
        const auto run = [&](std::size_t job) {
            if (job == 0 && step - 1 < chunks) {
                work(step - 1);
                queue.finish();
            } else if (job == 1 && step < chunks) {
                upload(step);
            } else if (job == 2 && step >= 2) {
                download(step - 2);
            }
        };
        if (Internals::state(queue).quirks.single_threaded) {
            for (std::size_t job = 0; job < jobs; ++job)
                run(job);
        } else {
            run_in_parallel(jobs, run);
        }
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
