// Pi as the integral of 4 / (1 + x^2), shared among MPI ranks. Each rank on a machine takes its own device, and they
// share only where there are more ranks than devices. Usage: mpiexec -n 2 mpi_pi
#include <cleat/cleat.hpp>

#include <mpi.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <numeric>
#include <vector>

namespace {

constexpr const char* source = R"(
    kernel void heights(int first, float step, global float* y) {
        float x = (first + get_global_id(0) + 0.5f) * step;
        y[get_global_id(0)] = 4 / (1 + x * x);
    })";

struct Place {
    int rank = 0;
    int size = 0;

    explicit Place(MPI_Comm group) {
        MPI_Comm_rank(group, &rank);
        MPI_Comm_size(group, &size);
    }
};

// The ranking is the same in every process on a machine, so a rank among those processes can index it.
cleat::Device own_device(const Place& on_machine) {
    const std::vector<cleat::RankedDevice> ranking = cleat::rank_devices();
    if (ranking.empty())
        return cleat::best_device(); // throws, and says why there is none
    return ranking[static_cast<std::size_t>(on_machine.rank) % ranking.size()].device;
}

// Whether the machine's ranks hold as many different devices as they could.
bool devices_are_spread(MPI_Comm machine, int index) {
    std::vector<int> taken(static_cast<std::size_t>(Place{machine}.size));
    MPI_Allgather(&index, 1, MPI_INT, taken.data(), 1, MPI_INT, machine);
    std::sort(taken.begin(), taken.end());
    const auto different = static_cast<std::size_t>(std::unique(taken.begin(), taken.end()) - taken.begin());
    return different == std::min(taken.size(), cleat::rank_devices().size());
}

bool run(MPI_Comm machine) {
    const Place world{MPI_COMM_WORLD};
    const cleat::Workspace cl{own_device(Place{machine})};
    const std::vector<cleat::Device> all = cleat::devices();
    const auto index = static_cast<int>(std::find(all.begin(), all.end(), cl.device()) - all.begin());
    std::printf("rank %d of %d takes device %d, %s\n", world.rank, world.size, index, cl.device().name().c_str());

    constexpr int points = 1 << 14; // for each rank
    const double step = 1.0 / points / world.size;
    std::vector<float> heights(points);
    cl.load(source); // the ranks may all build at once: they share the disk cache safely
    cl.kernel("heights")(cl.queue(), points, world.rank * points, step, cleat::out(heights));

    double pi = step * std::accumulate(heights.begin(), heights.end(), 0.0);
    MPI_Allreduce(MPI_IN_PLACE, &pi, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    if (world.rank == 0)
        std::printf("pi = %.7f\n", pi);
    return devices_are_spread(machine, index) && std::abs(pi - std::numbers::pi) < 1e-5;
}

} // namespace

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    bool right = false;
    try {
        right = run(machine);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "mpi_pi: %s\n", error.what());
        MPI_Abort(MPI_COMM_WORLD, 1); // or the other ranks would wait for this one for ever
    }
    MPI_Comm_free(&machine);
    MPI_Finalize();
    return right ? 0 : 1;
}
