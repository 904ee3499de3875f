// Heat spreading through an insulated plate. The temperatures live in two cleat::Arrays, so the program has no
// transfer of its own: they cross to the host only when it looks at them.
#include <cleat/cleat.hpp>

#include "diffuse.cl.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

constexpr std::size_t width = 64;
constexpr std::size_t height = 24;
constexpr float rate = 0.2F; // diffusivity * dt / dx^2, which is stable up to 0.25

// The same step as a flow across each pair of neighbouring cells.
std::vector<double> diffuse_on_host(const std::vector<double>& now) {
    std::vector<double> next = now;
    const auto exchange = [&](std::size_t a, std::size_t b) {
        const double flow = double{rate} * (now[a] - now[b]);
        next[a] -= flow;
        next[b] += flow;
    };
    for (std::size_t cell = 0; cell < now.size(); ++cell) {
        if (cell % width + 1 < width)
            exchange(cell, cell + 1);
        if (cell + width < now.size())
            exchange(cell, cell + width);
    }
    return next;
}

void draw(const cleat::ArrayView<const float>& plate) {
    constexpr std::string_view shades = " .:-=+*#%@";
    const float hottest = *std::max_element(plate.begin(), plate.end());
    for (std::size_t y = 0; y < height; y += 2) {
        for (std::size_t x = 0; x < width; ++x)
            std::putchar(shades.at(static_cast<std::size_t>(plate[y * width + x] / hottest * 9.5F)));
        std::putchar('\n');
    }
}

} // namespace

int main() try {
    const cleat::Workspace cl;
    cl.load(embedded::diffuse_cl());
    const cleat::Kernel diffuse = cl.kernel("diffuse");

    cleat::Array<float> now{cl.queue(), width * height};
    cleat::Array<float> next{cl.queue(), width * height};
    std::vector<double> expected(width * height);

    constexpr int steps = 60;
    for (const std::size_t spot : {8 * width + 12, 16 * width + 32, 10 * width + 52}) {
        now.edit()[spot] += 1000; // a download if kernels have run, and an upload at the next launch
        expected[spot] += 1000;
        for (int step = 0; step < steps; ++step) {
            diffuse(cl.queue(), {width, height}, rate, now, next);
            std::swap(now, next);
            expected = diffuse_on_host(expected);
        }
    }

    const auto plate = now.view();
    std::size_t wrong = 0;
    for (std::size_t cell = 0; cell < plate.size(); ++cell)
        wrong += std::abs(plate[cell] - expected[cell]) < 1e-3 ? 0U : 1U;
    if (wrong == 0)
        draw(plate);
    std::printf("%d steps of %zu cells on %s: %zu wrong\n", 3 * steps, plate.size(), cl.device().name().c_str(), wrong);
    return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "heat: %s\n", error.what());
    return 1;
}
