// Tunes a matrix product in tiles of local memory, and checks each variant on the host. A second run remembers the
// best. Usage: matmul [SECONDS TO SEARCH]
#include "product.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <random>

namespace {

constexpr std::size_t rows = 600;
constexpr std::size_t inner = 257;
constexpr std::size_t columns = 421;

std::vector<float> random_matrix(std::size_t size, std::mt19937& random) {
    std::vector<float> values(size);
    std::generate(values.begin(), values.end(), [&] { return std::uniform_real_distribution<float>{-1, 1}(random); });
    return values;
}

std::vector<float> multiply_on_host(const std::vector<float>& a, const std::vector<float>& b) {
    std::vector<float> c(rows * columns);
    for (std::size_t at = 0; at < c.size(); ++at)
        for (std::size_t k = 0; k < inner; ++k)
            c[at] += a[at / columns * inner + k] * b[k * columns + at % columns];
    return c;
}

} // namespace

int main(int argc, char** argv) try {
    const std::chrono::duration<double> seconds{argc > 1 ? std::stod(argv[1]) : 20};
    std::mt19937 random{1};
    const std::vector<float> a = random_matrix(rows * inner, random), b = random_matrix(inner * columns, random);
    const std::vector<float> expected = multiply_on_host(a, b);

    const cleat::Queue queue{cleat::best_device(), {.profiling = true}};
    const Product product{rows, inner, columns, {queue, a}, {queue, b}, {queue.context(), expected.size()}};
    const auto clear = [&](const cleat::Queue& on) { product.c.fill(on, 0); };
    const auto is_right = [&](const cleat::Queue& on) {
        const std::vector<float> c = product.c.read(on);
        return std::equal(c.begin(), c.end(), expected.begin(),
                          [](float x, float y) { return std::abs(x - y) < 1e-3F; });
    };
    const cleat::Variant best =
        product.fastest(queue, Product::choices(),
                        {.name = "product 600x257x421", .prepare = clear, .check = is_right, .time_limit = seconds});
    std::cout << queue.device() << ": " << product.gflops(best.time()) << " GFLOPS with " << best << "\n\n";

    const cleat::Profiler profiler{queue};
    clear(queue);
    product.run(queue, best);
    const bool right = is_right(queue);
    std::cout << profiler;
    return right ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "matmul: " << error.what() << '\n';
    return 1;
}
