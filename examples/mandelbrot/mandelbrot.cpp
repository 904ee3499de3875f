// The Mandelbrot set, drawn by the two best devices at once. Each gets rows in proportion to its measured speed; a
// single device gets them all. Usage: mandelbrot [FILE.png [WIDTH]]
#include <cleat/cleat.hpp>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include <algorithm>
#include <charconv>
#include <complex>
#include <cstdio>
#include <vector>

namespace {

constexpr const char* source = R"(
    // Returns the steps that c takes to escape, and its colour.
    int trace(float2 c, int limit, float pixel, float3* colour) {
        float2 z = 0, dz = 0;
        int steps = 0;
        for (; steps < limit && z.x * z.x + z.y * z.y < 1e4f; ++steps) {
            dz = 2 * (float2)(z.x * dz.x - z.y * dz.y, z.x * dz.y + z.y * dz.x) + (float2)(pixel, 0);
            z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
        }
        *colour = (float3)(0.01f, 0.01f, 0.03f);
        float radius = length(z), slope = length(dz);
        if (steps == limit || !(slope > 0 && slope < 1e18f))
            return steps;
        float level = log2(steps + 1 - log2(log(radius)));       // continuous, so there are no bands
        float away = radius * log(radius) / slope;               // from the set, in pixels
        float2 normal = (float2)(dot(z, dz), z.y * dz.x - z.x * dz.y) / (radius * slope);
        float light = 0.8f + 0.25f * dot(normal, (float2)(-0.7f, 0.7f));
        float3 base = mix((float3)(0.03f, 0.06f, 0.22f), (float3)(0.03f, 0.50f, 0.70f), smoothstep(4.9f, 6.6f, level));
        base = mix(base, (float3)(0.95f, 0.95f, 0.85f), smoothstep(6.4f, 7.3f, level));
        base = mix(base, (float3)(1.0f, 0.55f, 0.08f), smoothstep(7.1f, 7.9f, level));
        base = mix(base, (float3)(0.55f, 0.06f, 0.12f), smoothstep(7.9f, 9.2f, level));
        *colour = base * light * (0.8f + 0.3f * smoothstep(0.0f, 0.4f, away));
        return steps;
    }

    kernel void draw(float2 corner, float pixel, int limit, global const int* rows, global uchar4* colours,
                     global int* steps) {
        size_t x = get_global_id(0), y = get_global_id(1), at = y * get_global_size(0) + x;
        float3 sum = 0, colour;
        for (int part = 0; part < 9; ++part) {                   // 3 x 3 samples, the middle one at the pixel
            float2 place = (float2)(x + (part % 3 - 1) / 3.0f, -rows[y] + (part / 3 - 1) / 3.0f);
            int count = trace(corner + pixel * place, limit, pixel, &colour);
            if (part == 4)
                steps[at] = count;
            sum += colour;
        }
        colours[at] = convert_uchar4_sat((float4)(sum / 9 * 255, 255));
    })";

// Spirals in the valley between the set's two largest bulbs.
struct Scene {
    static constexpr int limit = 1000;
    static constexpr float span = 0.0085F;
    std::size_t width;
    std::size_t height = width * 9 / 16;
    float pixel = span / static_cast<float>(width);
    cleat::float2 corner{-0.7452F - span / 2, 0.1119F + span * 9 / 32};

    [[nodiscard]] int steps_on_host(std::size_t x, std::size_t y) const {
        const std::complex<double> c{corner[0] + double{pixel} * static_cast<double>(x),
                                     corner[1] - double{pixel} * static_cast<double>(y)};
        int steps = 0;
        for (std::complex<double> z; steps < limit && std::norm(z) < 1e4; ++steps)
            z = z * z + c;
        return steps;
    }
};

// One device's share. Each has a workspace of its own, so the two may come from different vendors.
struct Painter {
    std::vector<int> rows{};
    std::vector<cleat::uchar4> colours{};
    std::vector<int> steps{};
    double speed = 0;    // rows per second
    cleat::Workspace cl; // last, so that it finishes its work before the vectors end

    cleat::Event start(const Scene& scene) {
        colours.resize(rows.size() * scene.width);
        steps.resize(colours.size());
        return cl.kernel("draw")(cl.queue().async(), {scene.width, rows.size()}, scene.corner, scene.pixel,
                                 Scene::limit, cleat::in(cleat::borrow(rows)), cleat::out(cleat::borrow(colours)),
                                 cleat::out(cleat::borrow(steps)));
    }

    // Times a sample of the real work, transfers included.
    void measure(const Scene& scene) {
        for (std::size_t y = 0; y < scene.height; y += 16)
            rows.push_back(static_cast<int>(y));
        start(scene).wait(); // some drivers compile at the first launch
        const auto began = std::chrono::steady_clock::now();
        start(scene).wait();
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
        speed = static_cast<double>(rows.size()) / took.count();
        rows.clear();
    }
};

std::size_t parse_width(std::string_view text) {
    std::size_t width = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data(), end, width).ptr != end || width < 16 || width > 8192)
        throw std::runtime_error{"the width must be a number from 16 to 8192: got " + std::string{text}};
    return width;
}

} // namespace

int main(int argc, char** argv) try {
    const char* const file = argc > 1 ? argv[1] : "mandelbrot.png";
    const Scene scene{argc > 2 ? parse_width(argv[2]) : 640};

    std::vector<Painter> painters;
    painters.push_back({.cl = cleat::Workspace{}});
    if (const auto ranking = cleat::rank_devices(); ranking.size() > 1)
        painters.push_back({.cl = cleat::Workspace{ranking[1].device}});
    for (Painter& painter : painters) {
        painter.cl.load(source);
        painter.measure(scene);
    }

    // Rows differ in cost, so they are dealt out like cards: each to the device that would finish it first.
    const auto finish_time = [](const Painter& p) { return static_cast<double>(p.rows.size() + 1) / p.speed; };
    for (std::size_t y = 0; y < scene.height; ++y) {
        Painter& next =
            finish_time(painters.front()) <= finish_time(painters.back()) ? painters.front() : painters.back();
        next.rows.push_back(static_cast<int>(y));
    }
    std::vector<cleat::Event> running;
    running.reserve(painters.size());
    for (Painter& painter : painters)
        running.push_back(painter.start(scene));
    cleat::wait_all(running);

    std::vector<cleat::uchar4> picture(scene.width * scene.height);
    std::size_t checked = 0;
    std::size_t agreeing = 0;
    for (const Painter& painter : painters) {
        std::printf("%s: %.0f rows/s, drew %zu of %zu rows\n", painter.cl.device().name().c_str(), painter.speed,
                    painter.rows.size(), scene.height);
        for (std::size_t row = 0; row < painter.rows.size(); ++row) {
            const auto y = static_cast<std::size_t>(painter.rows[row]);
            std::copy_n(&painter.colours[row * scene.width], scene.width, &picture[y * scene.width]);
            // Rounding decides the fate of a long orbit, so only short ones can be compared.
            for (std::size_t x = y % 16; x < scene.width; x += 16) {
                if (const int steps = scene.steps_on_host(x, y); steps < 100) {
                    ++checked;
                    agreeing += painter.steps[row * scene.width + x] == steps ? 1U : 0U;
                }
            }
        }
    }

    if (stbi_write_png(file, static_cast<int>(scene.width), static_cast<int>(scene.height), 4, picture.data(), 0) == 0)
        throw std::runtime_error{std::string{"cannot write "} + file};
    std::printf("wrote %s: %zu of %zu sampled pixels agree with the host\n", file, agreeing, checked);
    return checked != 0 && agreeing * 100 >= checked * 98 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "mandelbrot: %s\n", error.what());
    return 1;
}
