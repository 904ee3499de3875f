#include "header_only.hpp"

#include <cleat/program/kernel.hpp>

namespace bench {
namespace {

/// The same launch as in launch.cpp.
void launch(benchmark::State& state) {
    const cleat::Queue queue = cleat::Queue::retain(raw_peers().queue);
    const cleat::Kernel kernel{cleat::Program{queue.context(), raw_peers().source}, "saxpy"};
    const cleat::Buffer x{queue, std::vector<float>(64)};
    const cleat::Buffer y{queue, std::vector<float>(64)};
    const auto batch = [&] {
        for (int i = 0; i < launch_batch; ++i)
            kernel(queue, 64, x, y, 2.0F, 64);
        queue.finish();
    };
    batch();
    while (state.KeepRunningBatch(launch_batch))
        batch();
}

/// The user's own loop, in a function that makes a queue and a kernel, or in one that does not.
template <bool UsesCleat>
void host_loop(benchmark::State& state) {
    cleat::Queue queue;
    cleat::Kernel kernel;
    if constexpr (UsesCleat) {
        const cleat::Context context = cleat::Queue::retain(raw_peers().queue).context();
        queue = cleat::Queue{context};
        kernel = cleat::Kernel{cleat::Program{context, raw_peers().source}, "saxpy"};
    }
    alignas(64) float x[2048] = {};
    alignas(64) float y[2048] = {};
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(&x[0]);
        benchmark::DoNotOptimize(&y[0]);
        for (std::size_t i = 0; i < std::size(x); ++i)
            y[i] += 2 * x[i];
        benchmark::ClobberMemory();
    }
}

BENCHMARK(launch)->Name("launch/header-only")->UseRealTime();
BENCHMARK(host_loop<true>)->Name("host loop/cleat")->UseRealTime();
BENCHMARK(host_loop<false>)->Name("host loop/without")->UseRealTime();

} // namespace
} // namespace bench
