// A matrix product in tiles of local memory, timed with an event and checked on the host.
#include <cleat/cleat.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <random>

namespace {

// c (rows x columns) = a (rows x inner) * b (inner x columns). Items outside c still help to load the tiles.
constexpr const char* source = R"(
    kernel void multiply(global const float* a, global const float* b, global float* c,
                         int rows, int inner, int columns, local float* tile_a, local float* tile_b) {
        int tile = get_local_size(0), x = get_local_id(0), y = get_local_id(1);
        int column = get_global_id(0), row = get_global_id(1);
        float sum = 0;
        for (int start = 0; start < inner; start += tile) {
            tile_a[y * tile + x] = row < rows && start + x < inner ? a[row * inner + start + x] : 0;
            tile_b[y * tile + x] = start + y < inner && column < columns ? b[(start + y) * columns + column] : 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            for (int k = 0; k < tile; ++k)
                sum += tile_a[y * tile + k] * tile_b[k * tile + x];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        if (row < rows && column < columns)
            c[row * columns + column] = sum;
    })";

constexpr std::size_t rows = 300;
constexpr std::size_t inner = 257;
constexpr std::size_t columns = 421;

std::vector<float> random_matrix(std::size_t size, std::mt19937& random) {
    std::vector<float> values(size);
    std::generate(values.begin(), values.end(), [&] { return std::uniform_real_distribution<float>{-1, 1}(random); });
    return values;
}

std::size_t count_wrong(const std::vector<float>& a, const std::vector<float>& b, const std::vector<float>& c) {
    std::size_t wrong = 0;
    for (std::size_t at = 0; at < c.size(); ++at) {
        double sum = 0;
        for (std::size_t k = 0; k < inner; ++k)
            sum += static_cast<double>(a[at / columns * inner + k]) * b[k * columns + at % columns];
        wrong += std::abs(sum - c[at]) < 1e-3 ? 0U : 1U;
    }
    return wrong;
}

} // namespace

int main() try {
    std::mt19937 random{1};
    const std::vector<float> host_a = random_matrix(rows * inner, random);
    const std::vector<float> host_b = random_matrix(inner * columns, random);

    const cleat::Queue queue{cleat::best_device(), {.profiling = true}};
    const cleat::Kernel multiply{cleat::Program{queue.context(), source}, "multiply"};
    std::size_t tile = 16;
    while (tile * tile > multiply.max_group_size(queue.device()))
        tile /= 2;

    const cleat::Buffer a{queue, host_a};
    const cleat::Buffer b{queue, host_b};
    const cleat::Buffer<float> c{queue.context(), rows * columns};
    const cleat::Local<float> scratch{tile * tile};
    const auto product = multiply.bind(cleat::Range{columns, rows}.group(tile, tile).round_up(), a, b, c, rows, inner,
                                       columns, scratch, scratch);
    product(queue); // the first launch may finish compiling
    const std::chrono::duration<double> time = product(queue.async()).duration();

    const std::size_t wrong = count_wrong(host_a, host_b, c.read(queue));
    std::cout << rows << 'x' << inner << " times " << inner << 'x' << columns << " on " << queue.device() << ": "
              << time.count() * 1e3 << " ms, " << 2e-9 * rows * inner * columns / time.count() << " GFLOPS, " << wrong
              << " wrong\n";
    return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "matmul: " << error.what() << '\n';
    return 1;
}
