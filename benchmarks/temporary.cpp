// Get a buffer, use it in a small launch, and drop it. The argument is its size in bytes.
#include "peers.hpp"

namespace bench {
namespace {

/// `use(bytes, launch)` gets a buffer its own way, and calls `launch` with the raw handle.
template <class Use>
void with_temporaries(benchmark::State& state, Use use) {
    constexpr int batch = 50;
    const cleat::Kernel kernel{peers().program, "iterate"};
    const cleat::Buffer<float> x = peers().zeros(64);
    const auto launch = [&, items = x.size()](cl_mem y) {
        set_arguments(kernel.native(), x.native(), y, 1);
        ok(clEnqueueNDRangeKernel(peers().raw_queue, kernel.native(), 1, nullptr, &items, nullptr, 0, nullptr,
                                  nullptr));
    };
    run(
        state,
        [&] {
            for (int i = 0; i < batch; ++i)
                use(static_cast<std::size_t>(state.range(0)), launch);
            peers().queue.finish();
        },
        batch);
}

void temporary_c(benchmark::State& state) {
    with_temporaries(state, [](std::size_t bytes, const auto& launch) {
        cl_int code = CL_SUCCESS;
        cl_mem y = clCreateBuffer(peers().context.native(), CL_MEM_READ_WRITE, bytes, nullptr, &code);
        ok(code);
        launch(y);
        ok(clReleaseMemObject(y));
    });
}

void temporary_hpp(benchmark::State& state) {
    const cl::Context context{peers().context.native(), true};
    with_temporaries(state, [&](std::size_t bytes, const auto& launch) {
        launch(cl::Buffer{context, CL_MEM_READ_WRITE, bytes}.get());
    });
}

void temporary_boost(benchmark::State& state) {
    const compute::context context{peers().context.native()};
    with_temporaries(state, [&](std::size_t bytes, const auto& launch) {
        launch(compute::buffer{context, bytes}.get());
    });
}

void temporary_cleat(benchmark::State& state) {
    const cleat::Pool pool{peers().queue};
    with_temporaries(state,
                     [&](std::size_t bytes, const auto& launch) { launch(pool.allocate<char>(bytes).native()); });
}

PEER_BENCHMARK(temporary_c, "temporary/c")->Arg(64 << 10)->Arg(4 << 20);
PEER_BENCHMARK(temporary_hpp, "temporary/opencl.hpp")->Arg(4 << 20);
PEER_BENCHMARK(temporary_boost, "temporary/boost")->Arg(4 << 20);
PEER_BENCHMARK(temporary_cleat, "temporary/cleat")->Arg(64 << 10)->Arg(4 << 20);

} // namespace
} // namespace bench
