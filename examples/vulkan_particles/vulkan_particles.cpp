// A kernel moves particles in a Vulkan vertex buffer, and Vulkan draws them. Usage: vulkan_particles [OUTPUT.png]
#include "canvas.hpp"

#include <cleat/cleat.hpp>
#include <cleat/external.hpp>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include <complex>
#include <cstdio>
#include <random>

namespace {

using cleat::external::OpaqueFd;
using Particles = std::vector<cleat::float4>; // x and y are the place, and z and w are the first place

constexpr std::uint32_t count = 60'000;
constexpr std::uint32_t side = 512;
constexpr int frames = 12;
constexpr int steps_per_frame = 20;
constexpr float dt = 0.05F;

// The flow has four vortices, and keeps every particle inside the square from -1 to 1.
constexpr const char* source = R"(
    float2 flow(float2 p) { return (float2)(1, -1) * p * (1 - p * p) * (1 - 3 * p.yx * p.yx); }

    kernel void advance(global float4* particles, float dt, int steps) {
        float2 place = particles[get_global_id(0)].xy;
        for (int step = 0; step < steps; ++step)
            place += dt * flow(place + dt / 2 * flow(place));
        particles[get_global_id(0)].xy = place;
    })";

/// Vulkan draws from the very memory that the kernel writes. Semaphores order their work, so the host waits for no
/// frame.
void animate_shared(vulkan::Gpu& gpu, const vulkan::Canvas& canvas, const cleat::Workspace& cl,
                    const Particles& start) {
    const vulkan::Buffer<cleat::float4> vertices{gpu, count, vulkan::Place::exported};
    const vulkan::Semaphore vulkan_drawn = gpu.export_semaphore(), vulkan_moved = gpu.export_semaphore();
    VkCommandBuffer draw = gpu.record([&](VkCommandBuffer commands) {
        vulkan::pass(commands, vertices.handle, VK_QUEUE_FAMILY_EXTERNAL, gpu.family);
        canvas.draw(commands, vertices.handle, count);
        vulkan::pass(commands, vertices.handle, gpu.family, VK_QUEUE_FAMILY_EXTERNAL);
    });

    const cleat::Queue queue = cl.queue();
    const cleat::Kernel advance = cl.kernel("advance");
    const cleat::external::Buffer<cleat::float4> particles{cl.context(), OpaqueFd{vertices.memory.fd}, count};
    const cleat::external::Semaphore drawn{cl.context(), OpaqueFd{vulkan_drawn.fd}};
    const cleat::external::Semaphore moved{cl.context(), OpaqueFd{vulkan_moved.fd}};
    for (int frame = 0; frame < frames; ++frame) {
        {
            const cleat::external::Scope scope{queue, particles};
            if (frame == 0)
                particles.buffer().write(queue, start);
            advance(queue, particles.size(), particles, dt, steps_per_frame);
        }
        moved.signal(queue);
        gpu.submit(draw, vulkan_moved, vulkan_drawn);
        drawn.wait(queue);
    }
    queue.finish();
}

/// Each frame goes through the host's memory.
void animate_copied(vulkan::Gpu& gpu, const vulkan::Canvas& canvas, const cleat::Workspace& cl,
                    const Particles& start) {
    const vulkan::Buffer<cleat::float4> vertices{gpu, count, vulkan::Place::host};
    VkCommandBuffer draw = gpu.record([&](VkCommandBuffer commands) { canvas.draw(commands, vertices.handle, count); });
    const cleat::Buffer particles{cl.queue(), start};
    for (int frame = 0; frame < frames; ++frame) {
        cl.kernel("advance")(cl.queue(), particles.size(), particles, dt, steps_per_frame);
        particles.read(cl.queue(), vertices.host);
        gpu.submit(draw);
        gpu.finish();
    }
}

/// Four upright bands.
Particles first_places() {
    std::mt19937 random{1};
    std::uniform_real_distribution across{-0.035F, 0.035F};
    std::uniform_real_distribution along{-0.95F, 0.95F};
    Particles particles(count);
    for (std::size_t i = 0; i < count; ++i) {
        const float x = std::array{-0.72F, -0.3F, 0.3F, 0.72F}[i % 4] + across(random);
        const float y = along(random);
        particles[i] = {x, y, x, y};
    }
    return particles;
}

std::complex<double> last_place_on_host(std::complex<double> place) {
    const auto flow = [](std::complex<double> p) {
        const double x = p.real(), y = p.imag();
        return std::complex{x * (1 - x * x) * (1 - 3 * y * y), -y * (1 - y * y) * (1 - 3 * x * x)};
    };
    for (int step = 0; step < frames * steps_per_frame; ++step)
        place += double{dt} * flow(place + dt / 2.0 * flow(place));
    return place;
}

/// Counts the particles, of a sample, whose pixel is black. Rounding may move a particle to the next pixel.
int count_missing(const Particles& start, std::span<const cleat::rgba8> picture) {
    const auto is_lit = [&](std::complex<double> place) {
        const auto pixel = [](double at) { return static_cast<std::size_t>((at + 1) / 2 * side); };
        return picture[pixel(place.imag()) * side + pixel(place.real())].g != 0;
    };
    constexpr double slack = 0.2 / side;
    constexpr std::complex<double> corners[] = {{-slack, -slack}, {-slack, slack}, {slack, -slack}, {slack, slack}};
    int missing = 0;
    for (std::size_t i = 0; i < count; i += 59) {
        const std::complex<double> place = last_place_on_host({start[i].x, start[i].y});
        missing += std::ranges::any_of(corners, [&](auto corner) { return is_lit(place + corner); }) ? 0 : 1;
    }
    return missing;
}

/// Returns the reason why the two APIs cannot share memory, or null if they can.
const char* obstacle_to_sharing(const vulkan::Gpu& gpu, const std::vector<cleat::RankedDevice>& same) {
    if (same.empty())
        return "no OpenCL device has the Vulkan device's UUID";
    if (!gpu.exports)
        return "Vulkan cannot export memory and semaphores";
    if (!cleat::external::supports<OpaqueFd>(same[0].device) ||
        !cleat::external::supports_semaphores<OpaqueFd>(same[0].device))
        return "OpenCL cannot import memory and semaphores";
    return nullptr;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc > 2 || (argc > 1 && argv[1][0] == '-'))
        throw std::runtime_error{"usage: vulkan_particles [OUTPUT.png]"};
    const std::string output = argc > 1 ? argv[1] : "vulkan_particles.png";
    vulkan::Gpu gpu;
    if (!gpu) {
        std::puts("skipped: there is no Vulkan 1.1 device");
        return 77;
    }
    const vulkan::Canvas canvas{gpu, side};
    const Particles start = first_places();

    const std::vector<cleat::RankedDevice> same = cleat::rank_devices({.uuid = gpu.uuid});
    const cleat::Workspace cl{same.empty() ? cleat::best_device() : same[0].device};
    cl.load(source);
    const char* const obstacle = obstacle_to_sharing(gpu, same);
    if (obstacle) {
        std::printf("copying through the host, because %s\n", obstacle);
        animate_copied(gpu, canvas, cl, start);
    } else {
        animate_shared(gpu, canvas, cl, start);
    }

    const vulkan::Buffer<cleat::rgba8> picture{gpu, side * side, vulkan::Place::host};
    gpu.submit(gpu.record([&](VkCommandBuffer commands) { canvas.copy_to(commands, picture.handle); }));
    gpu.finish();
    if (!stbi_write_png(output.c_str(), side, side, 4, picture.host.data(), 0))
        throw std::runtime_error{"cannot write " + output};
    const int missing = count_missing(start, picture.host);
    std::printf("moved %u particles on %s and drew them on %s (%s) to %s: %d missing\n", count,
                cl.device().name().c_str(), gpu.name.c_str(), obstacle ? "copied" : "shared", output.c_str(), missing);
    return missing == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "vulkan_particles: %s\n", error.what());
    return 1;
}
