// y = a * x + y on the best device.
#include <cleat/cleat.hpp>

#include <cstdio>
#include <vector>

int main() try {
    constexpr std::size_t n = 1'000'000;
    std::vector<float> host_x(n);
    const std::vector<float> host_y(n, 1.0F);
    for (std::size_t i = 0; i < n; ++i)
        host_x[i] = static_cast<float>(i);

    const cleat::Queue queue{cleat::best_device()};
    const cleat::Program program{queue.context(), R"(
        kernel void saxpy(float a, global const float* x, global float* y) {
            size_t i = get_global_id(0);
            y[i] += a * x[i];
        })"};
    const cleat::Kernel saxpy{program, "saxpy"};

    const cleat::Buffer x{queue, host_x};
    const cleat::Buffer y{queue, host_y};
    saxpy(queue, x.size(), 2.0F, x, y);
    const std::vector<float> result = y.read(queue);

    std::size_t wrong = 0;
    for (std::size_t i = 0; i < n; ++i)
        wrong += result[i] != 2.0F * host_x[i] + host_y[i] ? 1U : 0U;
    std::printf("saxpy of %zu elements on %s: %zu wrong\n", n, queue.device().name().c_str(), wrong);
    return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "saxpy: %s\n", error.what());
    return 1;
}
