// A copy kernel over sizes that no work-group divides. The argument picks a row of `shapes`.
// Another kernel of its program uses local memory.
// opencl.hpp and Boost.Compute pass a range on as it is, so they are the same as C here.
#include "peers.hpp"

namespace bench {
namespace {

struct Shape {
    cleat::Extent awkward;
    cleat::Extent round;
};

constexpr Shape shapes[] = {{67108859, 67108864},
                            {{8191, 8191}, {8192, 8192}},
                            {{8209, 8171}, {8192, 8192}},
                            {{509, 509, 257}, {512, 512, 256}},
                            {{257, 509, 509}, {256, 512, 512}}};

template <bool through_cleat, bool awkward>
void copy_over(benchmark::State& state) {
    static const cleat::Buffer<float> x = peers().zeros(68'000'000);
    static const cleat::Buffer<float> y = peers().zeros(68'000'000);
    const Shape& shape = shapes[state.range(0)];
    const cleat::Extent size = awkward ? shape.awkward : shape.round;
    const cleat::Kernel kernel{peers().program, "copy"};
    const int batch = peers().queue.device().is(cleat::DeviceType::cpu) ? 1 : 4;
    run(
        state,
        [&] {
            for (int i = 0; i < batch; ++i) {
                if (through_cleat) {
                    kernel(peers().queue, cleat::each(size), x, y, size[0], size[1]);
                } else {
                    set_arguments(kernel.native(), x.native(), y.native(), cl_ulong{size[0]}, cl_ulong{size[1]});
                    ok(clEnqueueNDRangeKernel(peers().raw_queue, kernel.native(),
                                              static_cast<cl_uint>(size.dimensions()), nullptr, size.values().data(),
                                              nullptr, 0, nullptr, nullptr));
                }
            }
            peers().queue.finish();
        },
        batch);
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(8 * size[0] * size[1] * size[2]));
}

PEER_BENCHMARK((copy_over<false, true>), "each/c")->DenseRange(0, std::size(shapes) - 1);
PEER_BENCHMARK((copy_over<false, false>), "each/c_round")->DenseRange(0, std::size(shapes) - 1);
PEER_BENCHMARK((copy_over<true, true>), "each/cleat")->DenseRange(0, std::size(shapes) - 1);

} // namespace
} // namespace bench
