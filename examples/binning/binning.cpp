// Moves particles and bins them into a grid at each step, as a search for neighbours needs. It has no kernel of its
// own.
#include <cleat/algorithm.hpp>
#include <cleat/cleat.hpp>

#include <cstdio>

namespace {

struct Particle {
    cleat::float2 position; ///< In the unit square.
    cleat::float2 velocity;
    float mass;
};
CLEAT_STRUCT(Particle, position, velocity, mass);

constexpr cl_uint side = 32;
constexpr std::size_t cell_count = std::size_t{side} * side;

cleat::Buffer<Particle> scattered(const cleat::Queue& queue, std::size_t count) {
    cleat::Random random{7};
    const cleat::Buffer<cleat::float2> places{queue.context(), count}, speeds{queue.context(), count};
    random.uniform(queue, places.as<float>(), 0, 1);
    random.normal(queue, speeds.as<float>(), 0, 0.5);
    cleat::Buffer<Particle> particles{queue.context(), count};
    cleat::transform(queue, places, speeds, particles, "(Particle){x, y, 1 + i % 4}");
    return particles;
}

/// Whether each particle lies in the cell that lists it, and each cell has their mass.
bool is_binned(const std::vector<Particle>& particles, const std::vector<cl_uint>& starts,
               const std::vector<float>& masses) {
    bool right = starts.front() == 0 && starts.back() == particles.size();
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        float mass = 0;
        for (std::size_t k = starts[cell]; k < starts[cell + 1]; ++k) {
            const auto [x, y] = particles.at(k).position;
            right = right && static_cast<cl_uint>(y * side) * side + static_cast<cl_uint>(x * side) == cell;
            mass += particles[k].mass;
        }
        right = right && mass == masses[cell];
    }
    return right;
}

} // namespace

int main() try {
    const cleat::Queue queue{cleat::best_device()};
    const cleat::Context context = queue.context();
    const cleat::Buffer<Particle> particles = scattered(queue, 20'000);
    const cleat::Buffer<cl_uint> cells{context, particles.size()};
    // The particles of cell c are from starts[c] up to starts[c + 1].
    const cleat::Buffer<cl_uint> starts{context, cell_count + 1}, numbers{context, cell_count + 1};
    cleat::iota(queue, numbers);

    // One that leaves by a side comes back by the opposite one.
    const auto move =
        cleat::Snippet{"float2 laps; p[i].position = fract(p[i].position + dt * p[i].velocity, &laps);"}.writing(
            "p", particles);
    const auto cell_of =
        cleat::Snippet{"(uint)(x.position.y * side) * side + (uint)(x.position.x * side)"}.with("side", side);
    for (const double dt : {0.01, 0.02, 0.04, 0.08}) { // a new value builds nothing
        cleat::for_each(queue, particles.size(), move.with<float>("dt", dt));
        cleat::transform(queue, particles, cells, cell_of);
        cleat::sort_by_key(queue, cells, particles);
        cleat::lower_bound(queue, cells, numbers, starts);
    }

    const cleat::Buffer<float> masses{context, particles.size()}, cell_masses{context, cell_count};
    cleat::transform(queue, particles, masses, "x.mass");
    cleat::segmented_reduce(queue, masses, starts, cell_masses);
    const std::size_t heaviest = cleat::max_element(queue, cell_masses);
    std::printf("The heaviest of %zu cells is (%zu, %zu), with a mass of %g\n", cell_count, heaviest % side,
                heaviest / side, static_cast<double>(cell_masses.read_at(queue, heaviest)));

    if (!is_binned(particles.read(queue), starts.read(queue), cell_masses.read(queue)))
        throw std::runtime_error{"the device and the host disagree"};
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "binning: %s\n", error.what());
    return 1;
}
