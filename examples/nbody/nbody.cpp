// One step of an n-body simulation, on a struct that is declared once, with kernels embedded by cleat_embed.
#include <cleat/cleat.hpp>

#include "body.hpp"
#include "step.cl.hpp"

#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

namespace {

constexpr float softening = 0.01F;
constexpr float dt = 0.01F;

Body advance_on_host(Body body, const std::vector<Body>& all) {
    for (const Body& other : all) {
        const cleat::float3 apart{other.position.x - body.position.x, other.position.y - body.position.y,
                                  other.position.z - body.position.z};
        const float squared = apart.x * apart.x + apart.y * apart.y + apart.z * apart.z + softening;
        for (std::size_t axis = 0; axis < 3; ++axis)
            body.velocity[axis] += dt * other.mass * apart[axis] / std::pow(squared, 1.5F);
    }
    for (std::size_t axis = 0; axis < 3; ++axis)
        body.position[axis] += dt * body.velocity[axis];
    return body;
}

} // namespace

int main() try {
    std::mt19937 random{1};
    std::uniform_real_distribution<float> unit{0, 1};
    std::vector<Body> bodies(256);
    for (Body& body : bodies)
        body = {{unit(random), unit(random), unit(random)}, {0, 0, 0}, unit(random)};

    const cleat::Queue queue{cleat::best_device()};
    const cleat::Program program{queue.context(), embedded::step_cl().type<Body>().define("SOFTENING", softening)};
    const cleat::Kernel advance{program, "advance"};
    const cleat::Buffer before{queue, bodies};
    const cleat::Buffer<Body> after{queue.context(), bodies.size()};
    advance(queue, bodies.size(), before, after, bodies.size(), dt);
    const std::vector<Body> moved = after.read(queue);

    std::size_t wrong = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Body expected = advance_on_host(bodies[i], bodies);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float error = std::abs(moved[i].velocity[axis] - expected.velocity[axis]) +
                                std::abs(moved[i].position[axis] - expected.position[axis]);
            wrong += error < 1e-3F ? 0U : 1U;
        }
    }
    std::printf("%zu bodies on %s: %zu coordinates wrong\n", bodies.size(), queue.device().name().c_str(), wrong);
    return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "nbody: %s\n", error.what());
    return 1;
}
