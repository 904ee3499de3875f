// 2 GiB of ordinary memory through the device in chunks of 128 MiB, with a kernel about as long as a transfer.
#include "peers.hpp"

#include <span>

namespace bench {
namespace {

struct Job {
    static constexpr std::size_t chunk = 32 << 20;
    std::vector<float> data = std::vector<float>(16 * chunk, 1.0F);
    cleat::Kernel kernel{peers().program, "iterate"};
    int steps = peers().queue.device().is(cleat::DeviceType::cpu) ? 4 : 1500;
    cleat::Buffer<float> in = peers().zeros(chunk);
    cleat::Buffer<float> out = peers().zeros(chunk);
};

Job& job() {
    static Job shared;
    return shared;
}

void stream_c(benchmark::State& state) {
    Job& j = job();
    cl_command_queue queue = peers().raw_queue;
    run(state, [&] {
        for (std::size_t at = 0; at < j.data.size(); at += Job::chunk) {
            ok(clEnqueueWriteBuffer(queue, j.in.native(), CL_FALSE, 0, 4 * Job::chunk, &j.data[at], 0, nullptr,
                                    nullptr));
            set_arguments(j.kernel.native(), j.in.native(), j.out.native(), j.steps);
            ok(clEnqueueNDRangeKernel(queue, j.kernel.native(), 1, nullptr, &Job::chunk, nullptr, 0, nullptr, nullptr));
            ok(clEnqueueReadBuffer(queue, j.out.native(), CL_TRUE, 0, 4 * Job::chunk, &j.data[at], 0, nullptr,
                                   nullptr));
        }
    });
}

void stream_serial(benchmark::State& state) {
    Job& j = job();
    run(state, [&] {
        for (std::size_t at = 0; at < j.data.size(); at += Job::chunk) {
            const std::span part{&j.data[at], Job::chunk};
            j.in.write(peers().queue, part);
            j.kernel(peers().queue, Job::chunk, j.in, j.out, j.steps);
            j.out.read(peers().queue, part);
        }
    });
}

void stream_cleat(benchmark::State& state) {
    Job& j = job();
    const auto work = [&](const auto& in, const auto& out, std::size_t) {
        j.kernel(peers().queue, in.size(), in, out, j.steps);
    };
    run(state, [&] { cleat::stream(peers().queue, j.data, j.data, work, {.chunk_size = Job::chunk}); });
}

PEER_BENCHMARK(stream_c, "stream/c");
PEER_BENCHMARK(stream_serial, "stream/cleat_serial");
PEER_BENCHMARK(stream_cleat, "stream/cleat");

} // namespace
} // namespace bench
