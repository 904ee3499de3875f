// Compares the device's blur with the same sums on the host.
#include "blur.hpp"

#include <cleat/select/best_device.hpp>

#include <cmath>
#include <iostream>
#include <numeric>
#include <random>

namespace {

std::vector<float> blur_on_host(std::vector<float> values, int radius) {
    if (values.empty())
        return {};
    const auto margin = static_cast<std::size_t>(radius);
    std::vector<float> padded(margin, values.front());
    padded.insert(padded.end(), values.begin(), values.end());
    padded.insert(padded.end(), margin, values.back());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const float* window = &padded[i];
        values[i] = std::accumulate(window, window + 2 * margin + 1, 0.0F) / static_cast<float>(2 * margin + 1);
    }
    return values;
}

} // namespace

int main() try {
    constexpr int radius = 3;
    const Blur blur{cleat::Queue{cleat::best_device()}, radius};

    std::minstd_rand random;
    std::size_t wrong = 0;
    for (const std::size_t count : {0U, 2U, 100'003U}) {
        std::vector<float> values(count);
        for (float& value : values)
            value = std::uniform_real_distribution<float>{}(random);

        const std::vector<float> result = blur(values);
        const std::vector<float> expected = blur_on_host(values, radius);
        for (std::size_t i = 0; i < count; ++i)
            wrong += std::abs(result.at(i) - expected[i]) < 1e-5F ? 0U : 1U;
    }
    std::cout << wrong << " wrong\n";
    return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "blur_test: " << error.what() << '\n';
    return 1;
}
