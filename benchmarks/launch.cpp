// A launch with four arguments, all set each time.
#include "header_only.hpp"
#include "peers.hpp"

#include <sys/resource.h>

namespace bench {

RawPeers raw_peers() { return {peers().raw_queue, peers().program.source()}; }

namespace {

struct Saxpy {
    Peers& on = peers();
    cleat::Kernel kernel{on.program, "saxpy"};
    cleat::Buffer<float> x = on.zeros(64);
    cleat::Buffer<float> y = on.zeros(64);
    std::size_t items = 64;
    int n = 64;

    template <class Launch>
    void run_batches(benchmark::State& state, Launch launch) {

        run(
            state,
            [&] {
                for (int i = 0; i < launch_batch; ++i)
                    launch();
                on.queue.finish();
            },
            launch_batch);
    }
};

void launch_c(benchmark::State& state) {
    Saxpy s;
    cl_kernel kernel = s.kernel.native();
    cl_mem x = s.x.native();
    cl_mem y = s.y.native();
    s.run_batches(state, [&] {
        set_arguments(kernel, x, y, 2.0F, s.n);
        ok(clEnqueueNDRangeKernel(s.on.raw_queue, kernel, 1, nullptr, &s.items, nullptr, 0, nullptr, nullptr));
    });
}

void launch_cleat(benchmark::State& state) {
    Saxpy s;
    s.run_batches(state, [&] { s.kernel(s.on.queue, s.items, s.x, s.y, 2.0F, s.n); });
}

void launch_list(benchmark::State& state) {
    Saxpy s;
    cleat::Arguments list;
    list.set("x", s.x).set("y", s.y).set("a", 2.0F).set("n", s.n);
    s.run_batches(state, [&] { s.kernel(s.on.queue, s.items, list); });
}

void launch_tuned(benchmark::State& state) {
    Saxpy s;
    s.run_batches(state, [&] { s.kernel(s.on.queue, cleat::tuned(s.items), s.x, s.y, 2.0F, s.n); });
}

void launch_functor(benchmark::State& state) {
    Saxpy s;
    cl::KernelFunctor<const cl::Buffer&, const cl::Buffer&, float, int> functor{cl::Kernel{s.kernel.native(), true}};
    const cl::Buffer x{s.x.native(), true};
    const cl::Buffer y{s.y.native(), true};
    const cl::EnqueueArgs range{s.on.hpp_queue, cl::NDRange{s.items}};
    s.run_batches(state, [&] { functor(range, x, y, 2.0F, s.n); });
}

void launch_boost(benchmark::State& state) {
    Saxpy s;
    compute::kernel kernel{s.kernel.native()};
    const compute::buffer x{s.x.native()};
    const compute::buffer y{s.y.native()};
    s.run_batches(state, [&] {
        kernel.set_args(x, y, 2.0F, s.n);
        s.on.boost_queue.enqueue_1d_range_kernel(kernel, 0, s.items, 0);
    });
}

long peak_kibibytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

// Meaningful only in a process of its own, as it reads the peak.
void launch_growth(benchmark::State& state) {
    Saxpy s;
    const auto launch = [&](int batches) {
        for (int i = 1; i <= 1000 * batches; ++i) {
            s.kernel(s.on.queue, s.items, s.x, s.y, 2.0F, s.n);
            if (i % 1000 == 0)
                s.on.queue.finish();
        }
    };
    launch(50);
    const long before = peak_kibibytes();
    while (state.KeepRunning())
        launch(1000);
    state.counters["grown_KiB"] = static_cast<double>(peak_kibibytes() - before);
}

PEER_BENCHMARK(launch_c, "launch/c");
PEER_BENCHMARK(launch_cleat, "launch/cleat");
PEER_BENCHMARK(launch_list, "launch/arguments");
PEER_BENCHMARK(launch_tuned, "launch/tuned");
PEER_BENCHMARK(launch_functor, "launch/opencl.hpp");
PEER_BENCHMARK(launch_boost, "launch/boost");
PEER_BENCHMARK(launch_growth, "growth/cleat")->Iterations(1);

} // namespace
} // namespace bench
