// Smooths a noisy volume with a 3x3x3 binomial filter, which eight linearly filtered reads of a 3D image give.
#include <cleat/cleat.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <random>

namespace {

constexpr int width = 48;
constexpr int height = 40;
constexpr int depth = 32;

// Not every device can write a 3D image, so the kernel writes a buffer.
constexpr const char* source = R"(
    kernel void smooth(read_only image3d_t in, sampler_t between, global float* out) {
        int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
        float sum = 0;
        for (int corner = 0; corner < 8; ++corner)
            sum += read_imagef(in, between, (float4)(x + (corner & 1), y + (corner >> 1 & 1), z + (corner >> 2), 0)).x;
        out[(z * get_image_height(in) + y) * get_image_width(in) + x] = sum / 8;
    })";

template <class Value>
std::vector<float> tabulate(Value value) {
    std::vector<float> voxels;
    for (int z = 0; z < depth; ++z)
        for (int y = 0; y < height; ++y)
            for (int x = 0; x < width; ++x)
                voxels.push_back(static_cast<float>(value(x, y, z)));
    return voxels;
}

double cloud(int x, int y, int z) { return std::exp(-std::pow(std::hypot(x - 24, y - 20, z - 16) / 12, 2)); }

/// The same filter on the host, along one axis at a time.
std::vector<float> smooth_on_host(std::vector<float> voxels) {
    const auto at = [&](int x, int y, int z) {
        const int index =
            (std::clamp(z, 0, depth - 1) * height + std::clamp(y, 0, height - 1)) * width + std::clamp(x, 0, width - 1);
        return voxels[static_cast<std::size_t>(index)];
    };
    for (const cleat::int3 d : {cleat::int3{1, 0, 0}, cleat::int3{0, 1, 0}, cleat::int3{0, 0, 1}})
        voxels = tabulate([&](int x, int y, int z) {
            return (at(x - d.x, y - d.y, z - d.z) + 2 * at(x, y, z) + at(x + d.x, y + d.y, z + d.z)) / 4;
        });
    return voxels;
}

double largest_difference(const std::vector<float>& a, const std::vector<float>& b) {
    float largest = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        largest = std::isnan(a[i]) ? INFINITY : std::max(largest, std::abs(a[i] - b[i]));
    return largest;
}

} // namespace

int main() try {
    using Volume = cleat::Image3D<cleat::r32f>;
    const cleat::Workspace cl{{.images = true}};
    if (!Volume::supported(cl.context())) {
        std::printf("skipped: %s has no 3D images of one float\n", cl.device().name().c_str());
        return 77;
    }
    cl.load(source);

    std::mt19937 random{1};
    std::normal_distribution noise{0.0, 0.1};
    const std::vector<float> noisy = tabulate([&](int x, int y, int z) { return cloud(x, y, z) + noise(random); });

    const Volume volume{cl.queue(), {width, height, depth}, noisy};
    const cleat::Buffer<float> smoothed{cl.context(), noisy.size()};
    const cleat::Sampler between{cl.context(), {.filter = cleat::Filter::linear}};
    std::vector<float> expected = noisy;
    for (int pass = 0; pass < 2; ++pass) {
        cl.kernel("smooth")(cl.queue(), volume.size(), volume, between, smoothed);
        volume.copy_from(cl.queue(), smoothed);
        expected = smooth_on_host(expected);
    }
    std::vector<float> result(noisy.size());
    volume.read(cl.queue(), result);

    const std::vector<float> clean = tabulate(cloud);
    const double error = largest_difference(result, expected);
    std::printf("smoothed %dx%dx%d voxels on %s: the largest noise fell from %.2f to %.2f, within %.1g of the host\n",
                width, height, depth, cl.device().name().c_str(), largest_difference(noisy, clean),
                largest_difference(result, clean), error);
    return error < 2e-3 ? 0 : 1; // GPUs filter with few bits
} catch (const std::exception& error) {
    std::fprintf(stderr, "volume: %s\n", error.what());
    return 1;
}
