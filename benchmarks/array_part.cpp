// One element of 128 MiB, just after a kernel has written it.
#include "peers.hpp"

namespace bench {
namespace {

constexpr std::size_t elements = 32 << 20;

template <class Memory, class Look>
void look_after_kernel(benchmark::State& state, const Memory& memory, Look look) {
    const cleat::Kernel saxpy{peers().program, "saxpy"};
    const cleat::Buffer<float> x = peers().zeros(64);
    run(state, [&] {
        saxpy(peers().queue, 64, x, memory, 2.0F, 64);
        benchmark::DoNotOptimize(look());
    });
}

template <bool whole>
void element_of_array(benchmark::State& state) {
    static const cleat::Array<float> array{peers().queue, elements};
    look_after_kernel(state, array, [] { return whole ? array.view()[5] : array.view(5, 1)[0]; });
}

void element_of_buffer(benchmark::State& state) {
    static const cleat::Buffer<float> buffer = peers().zeros(elements);
    look_after_kernel(state, buffer, [] { return buffer.read_at(peers().queue, 5); });
}

PEER_BENCHMARK(element_of_array<false>, "one_element/cleat");
PEER_BENCHMARK(element_of_array<true>, "one_element/whole_view");
PEER_BENCHMARK(element_of_buffer, "one_element/read_at");

} // namespace
} // namespace bench
